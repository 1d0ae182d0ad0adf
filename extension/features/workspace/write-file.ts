import * as z from 'zod';
import type { Edits } from '../../core/edits/edits';
import { proposeChanges } from '../../core/edits/propose';
import { keepLineEndings } from '../../core/edits/line-endings';
import type { Tool } from '../../core/tool';
import { openForEdit } from './open-for-edit';

const schema = z.object({ path: z.string(), content: z.string(), expectedVersion: z.string().optional() });

export function writeFile(edits: Edits): Tool<z.infer<typeof schema>> {
  return {
    name: 'workspace/write_file',
    description: 'Create a file, or overwrite one that you have read. Give its whole content. Creates missing folders.',
    schema,
    needs: 'file',
    effect: 'write',
    async prepare(input, context) {
      if (/[/\\]$/.test(input.path)) throw new Error(`${input.path} names a folder. Name a file in it.`);
      const { file, before } = await openForEdit(edits.workspace, input, context);
      if (!before) return proposeChanges(edits, [{ action: 'write', file, text: input.content }], context);

      const seen = context.seenVersion(file.uri);
      if (seen !== before.version) {
        const problem = seen ? 'has changed since you last read it' : 'already exists';
        throw new Error(`${file.path} ${problem}. Read it with workspace_read_file before you overwrite it.`);
      }
      const text = keepLineEndings(before.text, input.content.replace(/^\uFEFF/, ''));
      return proposeChanges(edits, [{ action: 'write', file, before, text }], context);
    },
  };
}
