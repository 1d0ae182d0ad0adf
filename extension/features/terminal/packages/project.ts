import { messageOf } from '../../../../shared/errors';
import { isObject } from '../../../core/json';
import type { ToolContext } from '../../../core/tool';
import { reachPath } from '../../../core/workspace/access';
import { pathIn, type WorkspacePath } from '../../../core/workspace/paths';
import { resolveLinks } from '../../../core/workspace/resolve-path';
import { MAX_EDIT_BYTES, readSavedText } from '../../../core/workspace/text-file';
import type { Workspace } from '../../../core/workspace/workspace';
import { DEFAULT_MANAGER, HOOK_FILES, LOCK_FILES, type Manager } from './managers';
import { foreignSources } from './sources';

interface Manifest {
  file: WorkspacePath;
  /** As it is saved, since that is what a package manager reads. */
  text: string;
  scripts: Map<string, string>;
  packageManager?: string;
  hasWorkspaces: boolean;
  foreignSources: [string, string][];
}

export interface Project {
  /** The folder's own, and then that of the monorepo around it, if there is one. */
  manifests: [Manifest, ...Manifest[]];
  manager: Manager;
  /** The paths of other files that the manager runs during an install. */
  hookFiles: string[];
}

const PNPM_WORKSPACE = 'pnpm-workspace.yaml';

type Context = Pick<ToolContext, 'scope' | 'caution'>;

/** The nearest folder with a sign of a manager or of a monorepo, from this one up to the workspace's, decides. */
export async function readProject(workspace: Workspace, context: Context, place: WorkspacePath): Promise<Project> {
  const inFolder = (depth: number, name: string) =>
    pathIn(workspace, place.folder, [...place.segments.slice(0, depth), name]);
  const ownFile = inFolder(place.segments.length, 'package.json');
  const own = await readManifest(workspace, await reachPath(workspace, context, ownFile.path, 'read'));
  if (!own) throw new Error(`There is no ${ownFile.path}. Give the package’s folder as cwd, or create the file first.`);

  async function projectOf(manifests: Project['manifests'], manager: Manager, rootDepth: number): Promise<Project> {
    const names = ['binding.gyp', ...HOOK_FILES[manager.name]];
    const files = [...new Set([place.segments.length, rootDepth])].flatMap((depth) =>
      names.map((name) => inFolder(depth, name)),
    );
    const stats = await Promise.all(files.map(({ uri }) => workspace.stat(uri)));
    return { manifests, manager, hookFiles: files.filter((_, position) => stats[position]).map(({ path }) => path) };
  }

  for (let depth = place.segments.length; depth >= 0; depth--) {
    const isOwn = depth === place.segments.length;
    const manifest = isOwn
      ? own
      : await readManifest(workspace, await resolveLinks(workspace, inFolder(depth, 'package.json')));
    const manager = await managerAt((name) => inFolder(depth, name), workspace, manifest);
    if (manager) return projectOf(manifest && !isOwn ? [own, manifest] : [own], manager, depth);
  }
  return projectOf([own], DEFAULT_MANAGER, place.segments.length);
}

async function managerAt(
  fileOf: (name: string) => WorkspacePath,
  workspace: Workspace,
  manifest?: Manifest,
): Promise<Manager | undefined> {
  const has = async (name: string) => (await workspace.stat(fileOf(name).uri))?.kind === 'file';
  const present = await Promise.all(LOCK_FILES.map(([file]) => has(file)));
  const locks = LOCK_FILES.filter((_, position) => present[position]);
  const [declared, version = ''] = manifest?.packageManager?.split('@') ?? [];
  const name = LOCK_FILES.find(([, manager]) => manager === declared)?.[1] ?? locks[0]?.[1];
  if (!name) {
    const isPnpm = await has(PNPM_WORKSPACE);
    if (isPnpm) return { name: 'pnpm', evidence: fileOf(PNPM_WORKSPACE).path, isModernYarn: false };
    return manifest?.hasWorkspaces ? DEFAULT_MANAGER : undefined;
  }
  const lock = locks.find(([, manager]) => manager === name)?.[0];
  const isModernYarn = name === 'yarn' && ((declared === name && parseInt(version) > 1) || (await has('.yarnrc.yml')));
  return { name, evidence: lock ? fileOf(lock).path : 'the packageManager field', isModernYarn };
}

async function readManifest(workspace: Workspace, file: WorkspacePath): Promise<Manifest | undefined> {
  const saved = await readSavedText(workspace, file, MAX_EDIT_BYTES);
  if (!saved) return undefined;
  const fields = parseManifest(file, saved.text);
  const { scripts, packageManager, workspaces } = fields;
  const commands = Object.entries(isObject(scripts) ? scripts : {}).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string',
  );
  return {
    file,
    text: saved.text,
    scripts: new Map(commands),
    packageManager: typeof packageManager === 'string' ? packageManager : undefined,
    hasWorkspaces: workspaces !== undefined,
    foreignSources: foreignSources(fields),
  };
}

function parseManifest({ path }: WorkspacePath, text: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // The parser's message can quote the file, which may be one that is hidden.
    const place = /line \d+ column \d+/.exec(messageOf(error))?.[0];
    throw new Error(`${path} is not valid JSON${place ? `, at ${place}` : ''}.`, { cause: error });
  }
  if (!isObject(value)) throw new Error(`${path} does not hold a JSON object.`);
  return value;
}
