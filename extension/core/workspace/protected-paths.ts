import { HIDING_FILE } from './hidden-files';
import { pathIn, segmentsBelow, splitUri, type WorkspacePath } from './paths';
import type { Workspace } from './workspace';

/** What is in these can start programs, or change what the agent may do. */
const PROTECTED_NAMES = ['.git', '.vscode', '.devcontainer', '.devcontainer.json', '.outrigger', HIDING_FILE];

/** The protected place that a write to `file`, reached as `named`, would change. */
export async function protectedPlaceOf(
  workspace: Workspace,
  named: WorkspacePath,
  file: WorkspacePath,
): Promise<string | undefined> {
  const realRoot = await realOrNone(workspace, file.folder.uri);
  const real = realRoot && workspace.join(realRoot, file.segments);
  // The whole way counts, because a workspace folder can itself be one of these, or lie in one.
  const name = [named.uri, file.uri, real ?? file.uri].flatMap((uri) => splitUri(uri).segments).findLast(isProtected);
  if (name) return name;
  // A workspace such as the home folder holds these.
  for (const folder of workspace.editorFolders) {
    const realFolder = (await realOrNone(workspace, folder)) ?? folder;
    if (segmentsBelow(realFolder, real ?? file.uri)) return 'VS Code’s own files';
  }
  if (!real) return undefined;

  for (const link of await protectedLinks(workspace, file)) {
    const target = await realOrNone(workspace, link.uri);
    if (target && segmentsBelow(target, real)) return link.path;
  }
  return undefined;
}

/** Repositories often keep these elsewhere, as with `.git/hooks` leading to `scripts/hooks`. */
async function protectedLinks(workspace: Workspace, file: WorkspacePath): Promise<WorkspacePath[]> {
  const parents = [
    ...workspace.folders().map((folder) => ({ folder, segments: [] })),
    ...file.segments.slice(1).map((_, depth) => ({ ...file, segments: file.segments.slice(0, depth + 1) })),
  ];
  const places = parents.flatMap(({ folder, segments }) =>
    PROTECTED_NAMES.map((name) => pathIn(workspace, folder, [...segments, name])),
  );
  return (await Promise.all(places.map((place) => linksAt(workspace, place)))).flat();
}

/** The place if it is a link, and the links directly in it. */
async function linksAt(workspace: Workspace, place: WorkspacePath): Promise<WorkspacePath[]> {
  const stat = await workspace.stat(place.uri).catch(() => undefined);
  const entries = stat?.kind === 'folder' ? await workspace.list(place.uri).catch(() => []) : [];
  const inside = entries
    .filter(({ isLink }) => isLink)
    .map(({ name }) => pathIn(workspace, place.folder, [...place.segments, name]));
  return stat?.isLink ? [place, ...inside] : inside;
}

export function isProtected(name: string): boolean {
  const folded = name.toLowerCase();
  return PROTECTED_NAMES.includes(folded) || folded.endsWith('.code-workspace');
}

function realOrNone(workspace: Workspace, uri: string): Promise<string | undefined> {
  return workspace.realUri(uri).catch(() => undefined);
}
