import { segmentsBelow } from '../../core/workspace/paths';
import type { Workspace } from '../../core/workspace/workspace';
import type { SkillFiles } from './skill';

const MOST_FOLDERS = 100;

/** For a folder within a skill, tells whether the user has hidden an entry of it. */
export type Hider = (parent: string[]) => Promise<(name: string, isFolder?: boolean) => boolean>;

/** The files of a skill that lies in a folder. */
export function folderFiles(workspace: Workspace, root: string, hiderIn: Hider = async () => () => false): SkillFiles {
  const statOf = (segments: string[]) => workspace.stat(workspace.join(root, segments));

  const isHidden = async (segments: string[]) => (await hiderIn(segments.slice(0, -1)))(segments.at(-1) ?? '');

  /** The names by which the file really goes. Throws when a link leads out of the folder. */
  async function contained(segments: string[]): Promise<string[]> {
    const stats = await Promise.all(segments.map((_, index) => statOf(segments.slice(0, index + 1))));
    if (!stats.some((stat) => stat?.isLink)) return segments;
    const realOf = (uri: string) => workspace.realUri(uri).catch(() => undefined);
    const [realRoot, real] = await Promise.all([root, workspace.join(root, segments)].map(realOf));
    const below = realRoot && real && segmentsBelow(realRoot, real);
    if (!below) throw new Error(`${segments.join('/')} is a link that may lead out of the skill’s folder.`);
    return below;
  }

  return {
    async list(folder, most) {
      const top = await statOf([folder]);
      if (!top || top.isLink) return [];
      // A host that reads over HTTP calls everything a file, and `list` then rejects.
      const folders = [[folder]];
      const files: string[][] = [];
      for (const parent of folders) {
        if (files.length >= most) break;
        const [entries, hides] = await Promise.all([workspace.list(workspace.join(root, parent)), hiderIn(parent)]);
        for (const { name, kind, isLink } of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
          if (hides(name, kind === 'folder')) continue;
          if (kind === 'folder' && !isLink && folders.length < MOST_FOLDERS) folders.push([...parent, name]);
          if (kind === 'file') files.push([...parent, name]);
        }
      }
      const sized = async (segments: string[]) => ({ path: segments.join('/'), size: (await statOf(segments))?.size });
      return Promise.all(files.slice(0, most).map(sized));
    },

    async read(segments, mostBytes) {
      const path = segments.join('/');
      const real = await contained(segments);
      if ((await isHidden(segments)) || (await isHidden(real)))
        throw new Error(`The user has hidden ${path} from you.`);
      const stat = await statOf(real);
      if (stat?.kind !== 'file') throw new Error(`The skill has no file ${path}.`);
      if (stat.size > mostBytes) return { size: stat.size };
      const bytes = await workspace.read(workspace.join(root, real));
      return bytes.length > mostBytes ? { size: bytes.length } : { size: bytes.length, bytes, target: real.join('/') };
    },
  };
}
