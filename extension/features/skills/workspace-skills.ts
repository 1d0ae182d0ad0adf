import { messageOf } from '../../../shared/errors';
import type { Skipped } from '../../../shared/skills';
import { reachPath } from '../../core/workspace/access';
import { isHidden } from '../../core/workspace/hidden-files';
import { parsePath, pathIn, type WorkspacePath } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { isLikelySecret } from '../../core/workspace/secrets';
import { readSavedText } from '../../core/workspace/text-file';
import type { FileStat, Workspace } from '../../core/workspace/workspace';
import { folderFiles } from './folder-files';
import { FILE_NAMES, MOST_SKILL_BYTES, skillFrom, type Skill } from './skill';

const MOST_PATHS = 16;
const MOST_FOLDERS = 500;
const SECRET = 'It may hold secrets.';

/** Nobody is asked, so what would need approval is skipped. */
const UNASKED = {
  caution() {
    throw new Error(SECRET);
  },
};

/** A `SKILL.md` that has not been read, under the name by which it was reached. */
export interface Candidate {
  file: WorkspacePath;
  stat: FileStat;
}

/** Each folder directly in one of `paths` can be a skill: the earlier path first, then the earlier workspace folder. */
export async function findCandidates(workspace: Workspace, paths: string[]): Promise<(Candidate | Skipped)[]> {
  if (!workspace.isTrusted()) return [];
  const prefixes = workspace.folders().map((_, index, { length }) => (length > 1 ? `${index}:` : ''));
  const unique = [...new Set(paths)];
  const roots = unique.slice(0, MOST_PATHS).flatMap((path) => prefixes.map((prefix) => prefix + path));
  const listings = await Promise.allSettled(roots.map((root) => entriesIn(workspace, root)));

  const found: Promise<Candidate | Skipped | undefined>[] = [];
  const skip = (path: string, cause: string) => found.push(Promise.resolve({ path, cause }));
  let room = MOST_FOLDERS;
  for (const [index, listing] of listings.entries()) {
    if (listing.status === 'rejected') skip(roots[index]!, messageOf(listing.reason));
    else {
      const { folders, dangling } = listing.value;
      found.push(...folders.slice(0, room).map((folder) => candidateIn(workspace, folder)));
      if (folders.length > room) skip(roots[index]!, `Only ${MOST_FOLDERS} skills are read.`);
      for (const { path } of dangling.slice(0, room)) skip(path, 'It is a link whose target is missing.');
      room = Math.max(room - folders.length, 0);
    }
  }
  for (const path of unique.slice(MOST_PATHS)) skip(path, `Only ${MOST_PATHS} paths are searched.`);
  return (await Promise.all(found)).filter((each) => each !== undefined);
}

async function entriesIn(
  workspace: Workspace,
  spelled: string,
): Promise<Record<'folders' | 'dangling', WorkspacePath[]>> {
  const root = parsePath(workspace, spelled);
  const isShown = (await workspace.stat(root.uri))?.kind === 'folder' && !(await isHidden(workspace, root));
  const entries = (isShown ? await workspace.list(root.uri) : []).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const place = ({ name }: { name: string }) => below(workspace, root, [name]);
  return {
    folders: entries.filter(({ kind }) => kind === 'folder').map(place),
    dangling: entries.filter(({ kind, isLink }) => kind === 'other' && isLink).map(place),
  };
}

async function candidateIn(workspace: Workspace, folder: WorkspacePath): Promise<Candidate | Skipped | undefined> {
  for (const file of FILE_NAMES.map((name) => below(workspace, folder, [name]))) {
    try {
      const stat = await workspace.stat(file.uri);
      if (stat) return { file, stat };
    } catch (error) {
      return { path: file.path, cause: messageOf(error) };
    }
  }
  return undefined;
}

/** Undefined for one that the user has hidden, or that is gone. */
export async function readCandidate(
  workspace: Workspace,
  { file, stat }: Candidate,
): Promise<Skill | Skipped | undefined> {
  try {
    const named = pathIn(workspace, file.folder, file.segments.slice(0, -1));
    // People keep skills in one place and link to them, so the folder may lead anywhere. What is in it may not.
    const real = await resolveLinks(workspace, named).catch(() => named);
    const names = real.uri === named.uri ? [named] : [named, real];
    const hides = async (segments: string[]) =>
      (await Promise.all(names.map((name) => isHidden(workspace, below(workspace, name, segments))))).includes(true);
    if (await hides(file.segments.slice(-1))) return undefined;

    const target = stat.isLink ? await reachPath(workspace, UNASKED, file.path, 'read') : file;
    const saved = await readSavedText(workspace, target, MOST_SKILL_BYTES);
    if (!saved) return undefined;
    if (isLikelySecret(target.path, saved.text)) throw new Error(SECRET);
    const files = folderFiles(workspace, named.uri, hides);
    return await skillFrom({
      origin: 'workspace',
      location: file.path,
      folderName: named.segments.at(-1),
      ...saved,
      files,
    });
  } catch (error) {
    return { path: file.path, cause: messageOf(error) };
  }
}

function below(workspace: Workspace, place: WorkspacePath, names: string[]): WorkspacePath {
  return pathIn(workspace, place.folder, [...place.segments, ...names]);
}
