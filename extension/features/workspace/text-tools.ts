import * as z from 'zod';
import type { Edits } from '../../core/edits/edits';
import type { PreparedCall, Tool, ToolContext } from '../../core/tool';
import type { TextEdit } from './text-edits';

const MAX_ENTRIES = 500;

const writeSchema = z.object({ path: z.string(), content: z.string(), expectedVersion: z.string().optional() });

const replaceSchema = z.object({
  path: z.string(),
  oldText: z.string(),
  newText: z.string(),
  replaceAll: z.boolean().optional(),
  expectedVersion: z.string().optional(),
});

const entry = replaceSchema.partial({ oldText: true, newText: true }).extend({ content: z.string().optional() });
const applySchema = z.object({ edits: z.array(entry).min(1).max(MAX_ENTRIES) });

export function writeFile(edits: Edits): Tool<z.infer<typeof writeSchema>> {
  return {
    name: 'workspace/write_file',
    description: 'Create a file, or overwrite one that you have read. Give its whole content. Creates missing folders.',
    schema: writeSchema,
    needs: 'file',
    effect: 'write',
    prepare: (input, context) => propose(edits, [input], context),
  };
}

export function replaceText(edits: Edits): Tool<z.infer<typeof replaceSchema>> {
  return {
    name: 'workspace/replace_text',
    description: 'Edit a file: replace oldText, which must match exactly and only once unless replaceAll is true.',
    schema: replaceSchema,
    needs: 'file',
    effect: 'write',
    async prepare(input, context) {
      if (!input.oldText) throw new Error('oldText is empty. Give the text to replace, or use workspace_write_file.');
      return propose(edits, [input], context);
    },
  };
}

export function applyEdits(edits: Edits): Tool<z.infer<typeof applySchema>> {
  return {
    name: 'workspace/apply_edits',
    description: 'Make several edits in order, all or none. Each has oldText and newText, or a whole file as content.',
    schema: applySchema,
    needs: 'file',
    effect: 'write',
    prepare: (input, context) => propose(edits, input.edits, context),
  };
}

async function propose(edits: Edits, entries: TextEdit[], context: ToolContext): Promise<PreparedCall> {
  return (await import('./text-edits')).proposeTextEdits(edits, entries, context);
}
