import type { Result } from '../../../shared/contract';
import type { Scope } from '../../../shared/permissions';
import { oneLine } from '../../core/text';
import { find } from './find';
import type { WorkspaceIndex } from './workspace-index';

const MAX_FILES = 20;
const PREVIEW_CHARACTERS = 160;
const TIME_LIMIT_MS = 60_000;

export async function findForUser(
  index: WorkspaceIndex,
  scope: Scope | undefined,
  query: string,
): Promise<Result<'search/find'>> {
  assertUsable(index, scope);
  index.start();
  if (!index.status.progress) await index.settle();
  const { snapshot, host } = index;
  const search = { query, limit: MAX_FILES, signal: AbortSignal.timeout(TIME_LIMIT_MS) };
  const files = (snapshot ? await find(host.workspace, snapshot, search) : []).map(({ path, passages }) => ({
    path,
    passages: passages.map(({ startLine, lines, best }) => ({
      startLine,
      endLine: startLine + lines.length - 1,
      preview: oneLine(lines[best] ?? '', PREVIEW_CHARACTERS),
    })),
  }));
  return { files, status: index.status };
}

export function reindex(index: WorkspaceIndex, scope: Scope | undefined): void {
  assertUsable(index, scope);
  void index.rebuild();
}

function assertUsable({ host: { workspace } }: WorkspaceIndex, scope: Scope | undefined): void {
  if (workspace.folders().length === 0) throw new Error('Open a folder to search it.');
  if (!workspace.isTrusted()) throw new Error('The index needs a trusted workspace.');
  if (scope?.kind === 'file') throw new Error(`This chat is limited to ${scope.path}, so it cannot use the index.`);
}
