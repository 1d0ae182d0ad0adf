import * as z from 'zod';
import type { Edits } from '../../core/edits/edits';
import type { Tool } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import type { FindBaseline } from '../../core/workspace/baseline';
import type { OtherChanges } from './parts';

const schema = z.object({ path: z.string().optional().describe('File or folder. Default: all') });

export function pendingChanges(
  edits: Edits,
  others: OtherChanges,
  findBaseline?: FindBaseline,
): Tool<z.infer<typeof schema>> {
  return {
    name: 'workspace/pending_changes',
    specialty: 'changes',
    description:
      'Show what this chat has changed so far, as a unified diff. In a virtual GitHub workspace, all that differs from HEAD. Not Git status.',
    schema,
    effect: 'read',
    needs: 'file',
    async prepare({ path = '' }, context) {
      const within = /^\.?\/?$/.test(path) ? undefined : await reachPath(edits.workspace, context, path, 'look');
      return {
        title: within ? `Check changes in ${within.path}` : 'Check changes',
        run: async (context) =>
          (await import('./pending-report')).reportPending({ edits, others, findBaseline }, context, within),
      };
    },
  };
}
