import { messageOf } from '../../../shared/errors';
import { reachPath } from '../../core/workspace/access';
import { isHidden } from '../../core/workspace/hidden-files';
import { parsePath, pathIn, type WorkspacePath } from '../../core/workspace/paths';
import { isLikelySecret } from '../../core/workspace/secrets';
import { readTextFile } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';
import { parseSkill, type SkillSummary } from './front-matter';

export interface Skill extends SkillSummary {
  /** Of its `SKILL.md`, as the file tools spell it. */
  path: string;
}

export interface Skipped {
  path: string;
  cause: string;
}

export interface FoundSkills {
  skills: Skill[];
  skipped: Skipped[];
}

const FILE_NAMES = ['SKILL.md', 'skill.md'];
const MOST_PATHS = 16;
const MOST_FOLDERS = 500;
const MOST_BYTES = 1024 * 1024;
const AT_ONCE = 16;
const SECRET = 'It may hold secrets.';

/** Nobody is asked, so what would need approval is skipped. */
const UNASKED = {
  caution() {
    throw new Error(SECRET);
  },
};

/** Each folder directly in one of `paths` is a skill. Of two with one name the earlier path wins, then the earlier folder. */
export async function findSkills(workspace: Workspace, paths: string[], signal: AbortSignal): Promise<FoundSkills> {
  const skills = new Map<string, Skill>();
  const skipped: Skipped[] = [];
  let room = MOST_FOLDERS;
  for (const spelled of rootsOf(workspace, paths.slice(0, MOST_PATHS))) {
    signal.throwIfAborted();
    const all = await foldersIn(workspace, spelled).catch((error: unknown) => {
      skipped.push({ path: spelled, cause: messageOf(error) });
      return [];
    });
    const folders = all.slice(0, room);
    room -= folders.length;
    if (folders.length < all.length) skipped.push({ path: spelled, cause: `Only ${MOST_FOLDERS} skills are read.` });

    for (let start = 0; start < folders.length; start += AT_ONCE) {
      signal.throwIfAborted();
      const read = await Promise.all(folders.slice(start, start + AT_ONCE).map((each) => readSkill(workspace, each)));
      for (const found of read.flatMap((each) => each ?? [])) {
        if ('cause' in found) skipped.push(found);
        else if (!skills.has(found.name)) skills.set(found.name, found);
      }
    }
  }
  return { skills: [...skills.values()], skipped };
}

function rootsOf(workspace: Workspace, paths: string[]): string[] {
  const prefixes = workspace.folders().map((_, index, { length }) => (length > 1 ? `${index}:` : ''));
  return [...new Set(paths)].flatMap((path) => prefixes.map((prefix) => prefix + path));
}

/** Under the names by which they were reached, since a linked folder's own name need not be the skill's. */
async function foldersIn(workspace: Workspace, spelled: string): Promise<WorkspacePath[]> {
  const root = parsePath(workspace, spelled);
  if ((await workspace.stat(root.uri))?.kind !== 'folder' || (await isHidden(workspace, root))) return [];
  const entries = await workspace.list((await reachPath(workspace, UNASKED, root.path, 'look')).uri);
  const names = entries.filter(({ kind }) => kind === 'folder').map(({ name }) => name);
  return names.sort().map((name) => pathIn(workspace, root.folder, [...root.segments, name]));
}

/** Undefined for a folder without the file, and for one that the user has hidden. */
async function readSkill(workspace: Workspace, place: WorkspacePath): Promise<Skill | Skipped | undefined> {
  for (const fileName of FILE_NAMES) {
    const named = pathIn(workspace, place.folder, [...place.segments, fileName]);
    const { path } = named;
    try {
      if (await isHidden(workspace, named)) return undefined;
      const file = await reachPath(workspace, UNASKED, path, 'read');
      const found = await readTextFile(workspace, file, MOST_BYTES);
      if (!found) continue;
      if (isLikelySecret(file.path, found.text)) throw new Error(SECRET);
      return { ...parseSkill(found.text, place.segments.at(-1)!), path };
    } catch (error) {
      return { path, cause: messageOf(error) };
    }
  }
  return undefined;
}
