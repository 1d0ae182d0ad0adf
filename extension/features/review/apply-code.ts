import * as z from 'zod';
import type { Chat } from '../../core/chat/chat';
import type { Edits } from '../../core/edits/edits';
import { proposeChanges } from '../../core/edits/propose';
import type { PreparedCall, Tool, ToolContext } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import { locate, parsePath } from '../../core/workspace/paths';
import { MAX_EDIT_BYTES, readTextFile } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';
import { placeSnippet, type Selection } from './place-snippet';

export interface ActiveFile {
  uri: string;
  selection: Selection;
}

const position = z.object({ line: z.int().min(0), character: z.int().min(0) });
const schema = z.object({
  path: z.string(),
  code: z.string(),
  selection: z.object({ start: position, end: position }).optional(),
});
type Input = z.infer<typeof schema>;

/** Proposes a code block as a call of the user's own. Resolves with its row once it is prepared. */
export async function applyCode(
  chat: Chat,
  edits: Edits,
  { code, path }: { code: string; path?: string },
  active?: ActiveFile,
): Promise<number> {
  const input: Input = { ...targetOf(edits.workspace, path, active), code };
  return new Promise((resolve, reject) => {
    const tool: Tool<Input> = {
      name: 'review/apply_code',
      description: 'Apply a code block to a file.',
      schema,
      needs: 'file',
      effect: 'write',
      prepare(parsed, context) {
        const prepared = propose(edits, parsed, context);
        prepared.then(() => resolve(context.row), reject);
        return prepared;
      },
    };
    const ended = chat.callByHand(tool, input).then(() => chat.settled());
    ended.then(() => reject(new Error('The call ended before anything was proposed.')), reject);
  });
}

function targetOf(workspace: Workspace, named?: string, active?: ActiveFile): Omit<Input, 'code'> {
  if (!workspace.isTrusted()) throw new Error('Apply changes files, so it needs a trusted workspace.');
  const shown = active && locate(workspace, active.uri);
  if (named === undefined) {
    if (shown) return { path: shown.path, selection: active.selection };
    if (active) throw new Error('The active file is not in the workspace. Save it there, or use Insert.');
    throw new Error('This block names no file. Open the file that it is for, and apply it again.');
  }
  // With several folders, a path that names none means the active file's.
  const folder = /^(\d+:|[/\\~]|[a-z]:)/i.test(named) ? '' : (/^\d+:/.exec(shown?.path ?? '')?.[0] ?? '');
  const { path, uri } = parsePath(workspace, folder + named);
  return { path, selection: uri === shown?.uri ? active?.selection : undefined };
}

async function propose(edits: Edits, { path, code, selection }: Input, context: ToolContext): Promise<PreparedCall> {
  const file = await reachPath(edits.workspace, context, path, 'write');
  const before = await readTextFile(edits.workspace, file, MAX_EDIT_BYTES);
  const text = placeSnippet(before?.text, code, selection);
  return proposeChanges(edits, [{ action: 'write', file, before, text }], context);
}
