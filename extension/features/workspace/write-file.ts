import * as z from 'zod';
import { keepLineEndings } from '../../core/edits/line-endings';
import type { Tool } from '../../core/tool';
import type { Workspace } from '../../core/workspace/workspace';
import { openForEdit, prepareEdit } from './prepare-edit';

const schema = z.object({ path: z.string(), content: z.string(), expectedVersion: z.string().optional() });

export function writeFile(workspace: Workspace): Tool<z.infer<typeof schema>> {
  return {
    name: 'workspace/write_file',
    description: 'Create a file, or overwrite one that you have read. Give its whole content. Creates missing folders.',
    schema,
    effect: 'write',
    async prepare(input, context) {
      if (/[/\\]$/.test(input.path)) throw new Error(`${input.path} names a folder. Name a file in it.`);
      const { file, before } = await openForEdit(workspace, input);
      if (!before) return prepareEdit(workspace, { file, text: input.content }, context);

      const seen = context.seenVersion(file.uri);
      if (seen !== before.version) {
        const problem = seen ? 'has changed since you last read it' : 'already exists';
        throw new Error(`${file.path} ${problem}. Read it with workspace_read_file before you overwrite it.`);
      }
      const text = keepLineEndings(before.text, input.content.replace(/^\uFEFF/, ''));
      return prepareEdit(workspace, { file, before, text }, context);
    },
  };
}
