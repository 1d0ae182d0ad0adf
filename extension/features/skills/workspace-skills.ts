import { messageOf } from '../../../shared/errors';
import type { Skipped } from '../../../shared/skills';
import { reachPath } from '../../core/workspace/access';
import { HIDING_FILE, hidingRulesAbove, isHidden } from '../../core/workspace/hidden-files';
import { parsePath, pathIn, type WorkspacePath } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { isLikelySecret } from '../../core/workspace/secrets';
import { readSavedText } from '../../core/workspace/text-file';
import type { FileStat, Workspace } from '../../core/workspace/workspace';
import { folderFiles, type Hider } from './folder-files';
import { MOST_SKILL_BYTES, skillFrom, type Skill } from './skill';

const MOST_PATHS = 16;
const MOST_FOLDERS = 500;
const SKILL_FILE = /^skill\.md$/i;
const DANGLING = 'It is a link whose target is missing.';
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

type Lead = Candidate | Skipped;

/** Each folder directly in one of `paths` can be a skill: the earlier path first, then the earlier workspace folder. */
export async function findCandidates(workspace: Workspace, paths: string[]): Promise<Lead[]> {
  if (!workspace.isTrusted()) return [{ path: 'The workspace', cause: 'Its skills are read once you trust it.' }];
  const prefixes = workspace.folders().map((_, index, { length }) => (length > 1 ? `${index}:` : ''));
  const unique = [...new Set(paths)];
  const roots = unique.slice(0, MOST_PATHS).flatMap((path) => prefixes.map((prefix) => prefix + path));
  const listings = await Promise.all(
    roots.map((path) => entriesIn(workspace, path).catch((error: unknown) => [{ path, cause: messageOf(error) }])),
  );

  const leads: (Lead | Promise<Lead | undefined>)[] = [];
  let room = MOST_FOLDERS;
  for (const [index, entries] of listings.entries()) {
    leads.push(...entries.slice(0, room).map((entry) => ('cause' in entry ? entry : candidateIn(workspace, entry))));
    if (entries.length > room) leads.push({ path: roots[index]!, cause: `Only ${MOST_FOLDERS} skills are read.` });
    room = Math.max(room - entries.length, 0);
  }
  leads.push(...unique.slice(MOST_PATHS).map((path) => ({ path, cause: `Only ${MOST_PATHS} paths are searched.` })));
  return (await Promise.all(leads)).filter((each) => each !== undefined);
}

async function entriesIn(workspace: Workspace, spelled: string): Promise<(WorkspacePath | Skipped)[]> {
  const root = parsePath(workspace, spelled);
  const stat = await workspace.stat(root.uri);
  if (!stat || (await isHidden(workspace, root))) return [];
  if (stat.kind !== 'folder') throw new Error(stat.kind === 'other' && stat.isLink ? DANGLING : 'It is not a folder.');
  const [entries, hides] = await Promise.all([workspace.list(root.uri), hiderOf(workspace, [root])([])]);
  return entries
    .filter(({ name, kind }) => !name.startsWith('.') && !hides(name, kind === 'folder'))
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap(({ name, kind, isLink }): (WorkspacePath | Skipped)[] => {
      const place = below(workspace, root, [name]);
      if (kind === 'folder') return [place];
      if (kind === 'other' && isLink) return [{ path: place.path, cause: DANGLING }];
      return SKILL_FILE.test(name)
        ? [{ path: place.path, cause: 'It needs a folder of its own, named after the skill.' }]
        : [];
    });
}

async function candidateIn(workspace: Workspace, folder: WorkspacePath): Promise<Lead | undefined> {
  async function candidate(name: string): Promise<Candidate | undefined> {
    const file = below(workspace, folder, [name]);
    const stat = await workspace.stat(file.uri);
    return stat && { file, stat };
  }
  try {
    const usual = await candidate('SKILL.md');
    if (usual) return usual;
    const other = (await workspace.list(folder.uri)).find(({ name }) => SKILL_FILE.test(name));
    if (!other) throw new Error('It holds no SKILL.md. The folders inside it are not searched.');
    return await candidate(other.name);
  } catch (error) {
    return { path: folder.path, cause: messageOf(error) };
  }
}

/** Undefined for one that the user has hidden, or that is gone. */
export async function readCandidate(
  workspace: Workspace,
  { file, stat }: Candidate,
): Promise<Skill | Skipped | undefined> {
  try {
    const named = pathIn(workspace, file.folder, file.segments.slice(0, -1));
    const hiderIn = hiderOf(workspace, await namesOf(workspace, named));
    if ((await hiderIn([]))(file.segments.at(-1)!)) return undefined;

    const target = stat.isLink ? await reachPath(workspace, UNASKED, file.path, 'read') : file;
    const saved = await readSavedText(workspace, target, MOST_SKILL_BYTES);
    if (!saved) return undefined;
    if (isLikelySecret(target.path, saved.text)) throw new Error(SECRET);
    const files = folderFiles(workspace, named.uri, hiderIn);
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

/** Its names in the workspace. People keep skills in one place and link to them, so the folder may lead anywhere. */
async function namesOf(workspace: Workspace, folder: WorkspacePath): Promise<WorkspacePath[]> {
  const real = await resolveLinks(workspace, folder).catch(() => undefined);
  if (real) return real.uri === folder.uri ? [folder] : [folder, real];
  if (!(await workspace.realUri(folder.uri)) && (await hidingRulesAbove(workspace, folder)).length > 0) {
    throw new Error(`This host cannot tell whether its link leads to something that ${HIDING_FILE} hides.`);
  }
  return [folder];
}

function hiderOf(workspace: Workspace, names: WorkspacePath[]): Hider {
  return async (parent) => {
    const places = names.map((name) => below(workspace, name, parent));
    // The rules above any entry of the folder include the folder's own.
    const rules = await Promise.all(
      places.map((place) => hidingRulesAbove(workspace, below(workspace, place, ['any']))),
    );
    return (name, isFolder = false) =>
      places.some(({ segments }, index) => rules[index]!.some((hides) => hides([...segments, name], isFolder)));
  };
}

function below(workspace: Workspace, place: WorkspacePath, names: string[]): WorkspacePath {
  return pathIn(workspace, place.folder, [...place.segments, ...names]);
}
