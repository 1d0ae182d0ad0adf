import type { Edits } from '../../core/edits/edits';
import type { ToolContext, ToolOutput } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import { locate, segmentsBelow, type WorkspacePath } from '../../core/workspace/paths';
import { isLikelySecret } from '../../core/workspace/secrets';
import type { Workspace } from '../../core/workspace/workspace';
import { NetChanges, type NetChange } from './net-change';
import type { OtherChanges } from './parts';
import { unifiedDiffs } from './unified-diffs';

const MAX_FILES = 200;
const MAX_OTHER_FILES = 50;

const VERBS = { create: 'created', edit: 'modified', delete: 'deleted' };

const COVERAGE =
  'This is not Git status. It compares each file that this chat’s edits or commands changed, from just before the first such ' +
  'change to now, so later edits by others are in it. Files that the user has hidden or put out of scope are left out.';
const WATCHED = 'Other files seen to change since this window opened (names only; the watcher may miss some)';

/** `within` narrows the report to one file or folder. */
export async function reportPendingChanges(
  edits: Edits,
  others: OtherChanges,
  context: ToolContext,
  within?: WorkspacePath,
): Promise<ToolOutput> {
  const { workspace } = edits;
  const net = new NetChanges(edits, await edits.journal.list(context.chatId));
  const inReach = (uris: string[]) => reachable(workspace, context, uris, within);

  const changes: (NetChange & { action: keyof typeof VERBS })[] = [];
  let isComplete = true;
  for await (const { uri, isSecret } of inReach(net.uris)) {
    const { action, before = '', after = '', ...change } = await net.of(uri);
    if (action === 'none') continue;
    isComplete = changes.length < MAX_FILES;
    if (!isComplete) break;
    const isWithheld = isSecret || [before, after].some((text) => isLikelySecret(change.path, text));
    changes.push({ ...change, action, ...(isWithheld && { hunks: [], obstacle: 'may hold secrets, so not shown' }) });
  }

  const own = new Set(net.uris);
  const namesOf = (title: string, uris: string[]) => listNames(title, inReach(uris.filter((uri) => !own.has(uri))));
  const lines = changes.map(({ action, path, added, removed, obstacle, isUnsaved }) => {
    return `${VERBS[action]} ${path} (${obstacle ?? `+${added} -${removed}`}${isUnsaved ? ', unsaved' : ''})`;
  });
  if (!isComplete) lines.push(`[Truncated at ${MAX_FILES} files. Pass a path to see the rest.]`);
  const place = within ? ` in ${within.path}` : '';
  const sections = [
    COVERAGE,
    lines.length > 0 ? `Changed by this chat${place}:\n${lines.join('\n')}` : `This chat has no changes${place}.`,
    await namesOf('Other files with unsaved changes (names only)', others.unsaved()),
    await namesOf(WATCHED, others.watched()),
    unifiedDiffs(changes.filter(({ hunks }) => hunks.length > 0)).text,
  ];
  const summary = `${changes.length}${isComplete ? '' : '+'} ${changes.length === 1 ? 'file' : 'files'}`;
  return { content: sections.filter(Boolean).join('\n\n'), summary };
}

/** Those of the files that a read could reach. A secret is one whose read would have asked. */
async function* reachable(
  workspace: Workspace,
  { scope, signal }: ToolContext,
  uris: string[],
  within?: WorkspacePath,
): AsyncGenerator<WorkspacePath & { isSecret: boolean }> {
  for (const uri of uris) {
    signal.throwIfAborted();
    const place = locate(workspace, uri);
    if (!place || (within && !segmentsBelow(within.uri, uri))) continue;
    let isSecret = false;
    const caution = () => void (isSecret = true);
    const isReached = await reachPath(workspace, { scope, caution }, place.path, 'read').catch(() => false);
    if (isReached) yield { ...place, uri, isSecret };
  }
}

async function listNames(title: string, files: AsyncIterable<WorkspacePath>): Promise<string | undefined> {
  const names: string[] = [];
  for await (const { path } of files) {
    const isFull = names.length === MAX_OTHER_FILES;
    names.push(isFull ? `[Truncated at ${MAX_OTHER_FILES} files.]` : path);
    if (isFull) break;
  }
  return names.length > 0 ? `${title}:\n${names.join('\n')}` : undefined;
}
