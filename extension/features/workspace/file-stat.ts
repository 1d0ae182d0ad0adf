import * as z from 'zod';
import { counted } from '../../../shared/amounts';
import type { Tool } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import { confirmPath } from '../../core/workspace/resolve-path';
import type { Workspace } from '../../core/workspace/workspace';
import { missingFile } from './near-name';

const schema = z.object({ path: z.string() });

export function fileStat(workspace: Workspace): Tool<z.infer<typeof schema>> {
  return {
    name: 'workspace/file_stat',
    description: 'Get the kind, size and date of a path.',
    schema,
    needs: 'file',
    effect: 'read',
    async prepare({ path }, context) {
      const file = await reachPath(workspace, context, path, 'look');
      return {
        title: `Look up ${file.path}`,
        async run() {
          await confirmPath(workspace, file);
          const stat = await workspace.stat(file.uri);
          // Absence is an answer here, not a failure.
          if (!stat) return { content: (await missingFile(workspace, context, file)).message, summary: 'not found' };
          const summary = { file: counted(stat.size, 'byte'), folder: 'folder', other: 'special file' }[stat.kind];
          const facts = [
            stat.kind === 'file' && 'file',
            summary,
            stat.modifiedAt > 0 && `modified ${new Date(stat.modifiedAt).toISOString()}`,
            stat.isReadonly && 'read-only',
            workspace.hasUnsavedChanges(file.uri) && 'has unsaved changes',
          ];
          return { content: `${file.path}: ${facts.filter(Boolean).join(', ')}`, summary };
        },
      };
    },
  };
}
