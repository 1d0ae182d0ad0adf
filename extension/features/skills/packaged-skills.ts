import { messageOf } from '../../../shared/errors';
import type { InstalledBundle } from '../../core/bundles';
import {
  chatSkillPaths,
  containedSegments,
  skillFolderOf,
  uriInExtension,
  type Extension,
} from '../../core/extensions';
import { oneLine } from '../../core/text';
import { decodeMarked } from '../../core/workspace/encoding';
import type { Workspace } from '../../core/workspace/workspace';
import { folderFiles } from './folder-files';
import { FILE_NAMES, MOST_SKILL_BYTES, skillFrom, type Findings, type Skill, type SkillFiles } from './skill';

const MOST_IN_EXTENSION = 100;

export function bundleSkills(bundle: InstalledBundle): Promise<Findings> {
  return Promise.all(
    bundle.skills.map((path) => {
      const location = `${bundle.name}: ${path}`;
      const folder = path.split('/');
      const fileNames = folder.splice(-1);
      return read(bundleFiles(bundle, folder), fileNames, { origin: 'bundle', location }).catch((error: unknown) => ({
        path: location,
        cause: messageOf(error),
      }));
    }),
  );
}

export async function extensionSkills(workspace: Workspace, extension: Extension): Promise<Findings> {
  const paths = chatSkillPaths(extension);
  const found: Findings = await Promise.all(
    paths.slice(0, MOST_IN_EXTENSION).map(async (path) => {
      const location = `${extension.id}: ${oneLine(String(path).replace(/^\.\//, ''), 200)}`;
      try {
        const folder = skillFolderOf(path);
        const named = containedSegments(path).slice(folder.length);
        const files = folderFiles(workspace, await uriInExtension(workspace, extension, folder));
        return await read(files, named.length > 0 ? named : FILE_NAMES, { origin: 'extension', location });
      } catch (error) {
        return { path: location, cause: messageOf(error) };
      }
    }),
  );
  const cause = `Only ${MOST_IN_EXTENSION} skills of an extension are read.`;
  return paths.length > MOST_IN_EXTENSION ? [...found, { path: extension.id, cause }] : found;
}

/** From the first of `fileNames` that is there. */
async function read(
  files: SkillFiles,
  fileNames: string[],
  place: Pick<Skill['info'], 'origin' | 'location'>,
): Promise<Skill> {
  const [first = '', ...others] = fileNames;
  const { bytes } = await files.read([first], MOST_SKILL_BYTES).catch((error: unknown) => {
    if (!others[0]) throw error;
    return files.read([others[0]], MOST_SKILL_BYTES).catch(() => Promise.reject(error));
  });
  if (!bytes) throw new Error('It is over the limit of 1 MiB.');
  return skillFrom({ ...place, text: decodeMarked(bytes), bytes, files });
}

function bundleFiles(bundle: InstalledBundle, folder: string[]): SkillFiles {
  const prefix = folder.map((name) => `${name}/`).join('');
  return {
    list: async (name, most) =>
      bundle.files
        .filter(({ path }) => path.startsWith(`${prefix}${name}/`))
        .slice(0, most)
        .map(({ path, size }) => ({ path: path.slice(prefix.length), size })),
    async read(segments, mostBytes) {
      const file = bundle.files.find(({ path }) => path === prefix + segments.join('/'));
      if (!file) throw new Error(`The skill has no file ${segments.join('/')}.`);
      return { size: file.size, bytes: file.size > mostBytes ? undefined : await bundle.read(file.path) };
    },
  };
}
