import { pathIn, segmentsBelow, type WorkspacePath } from './paths';
import type { Workspace } from './workspace';

/** Refuses a resolved path that has come to lead elsewhere, for example while it waited for approval. */
export async function confirmPath(workspace: Workspace, place: WorkspacePath): Promise<void> {
  const isOpen = workspace.folders().some(({ uri }) => uri === place.folder.uri);
  if (!isOpen) throw new Error(`${place.path} is no longer in the workspace.`);
  const { uri, path } = await resolveLinks(workspace, place);
  if (uri !== place.uri) throw new Error(`${place.path} now leads to ${path}. Check the path and try again.`);
}

/** Finds where a path really leads, and refuses it unless that is inside the workspace. It need not exist. */
export async function resolveLinks(workspace: Workspace, place: WorkspacePath): Promise<WorkspacePath> {
  const { folder, segments, path } = place;
  const realOrNone = (uri: string) => workspace.realUri(uri).catch(() => undefined);
  // Most paths exist and stay in their folder, which takes no look at each name along them.
  const [realFolder, real] = await Promise.all([realOrNone(folder.uri), realOrNone(place.uri)]);
  const inFolder = realFolder && real && segmentsBelow(realFolder, real);
  if (inFolder) return pathIn(workspace, folder, inFolder);

  const stats = await Promise.all(
    segments.map((_, index) => workspace.stat(workspace.join(folder.uri, segments.slice(0, index + 1)))),
  );
  const existing = stats.findLastIndex(Boolean) + 1;
  const hasLink = stats.some((stat) => stat?.isLink);
  const realUri = await workspace.realUri(workspace.join(folder.uri, segments.slice(0, existing))).catch((error) => {
    throw hasLink ? new Error(`${path} goes through a symbolic link whose target is missing.`) : error;
  });
  if (!realUri) {
    if (!hasLink) return place;
    throw new Error(
      `${path} goes through a symbolic link, and this host cannot tell where links lead. Use the file's real path.`,
    );
  }
  for (const candidate of [folder, ...workspace.folders()]) {
    const realRoot = await realOrNone(candidate.uri);
    const below = realRoot && segmentsBelow(realRoot, realUri);
    if (below) return pathIn(workspace, candidate, [...below, ...segments.slice(existing)]);
  }
  throw new Error(`${path} leads outside the workspace through a symbolic link.`);
}
