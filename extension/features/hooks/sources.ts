import type { HookComponent } from '../../../shared/contract/hooks';
import { messageOf } from '../../../shared/errors';
import type { InstalledBundle } from '../../core/bundles';
import {
  chatSkillPaths,
  containedSegments,
  skillFolderOf,
  uriInExtension,
  type Extension,
} from '../../core/extensions';
import { isObject } from '../../core/json';
import { encodeText } from '../../core/log/storage';
import { oneLine } from '../../core/text';
import { pathIn } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import type { Workspace, WorkspaceFolder } from '../../core/workspace/workspace';
import type { Parts } from '.';
import { assertSize } from './parse';

/** A place where a component may be. Finding it reads nothing, so that a turn reads only what is enabled. */
export interface Source extends Pick<HookComponent, 'id' | 'origin' | 'path'> {
  /** Undefined when nothing is there, and nothing said that there would be. */
  read(): Promise<Uint8Array | undefined>;
}

const WORKSPACE_FILE = ['.outrigger', 'hooks.json'];
const COMPANION = ['hooks', 'outrigger.json'];
const MOST_OF_A_MANIFEST = 32;

/** In the order in which their hooks act. */
export async function findSources(parts: Parts): Promise<{ sources: Source[]; problem?: string }> {
  const { workspace } = parts;
  const { bundles, problem } = await parts.listBundles();
  const all = [
    ...workspace.folders().map((folder) => inFolder(workspace, folder)),
    ...bundles.flatMap(inBundle),
    ...parts.extensions().flatMap((each) => [...inManifest(workspace, each), ...besideSkills(workspace, each)]),
  ];
  const sources = new Map<string, Source>();
  for (const source of all) if (!sources.has(source.id)) sources.set(source.id, source);
  return { sources: [...sources.values()], problem };
}

function inFolder(workspace: Workspace, folder: WorkspaceFolder): Source {
  const file = pathIn(workspace, folder, WORKSPACE_FILE);
  return {
    id: `workspace:${folder.uri}`,
    origin: workspace.folders().length > 1 ? `Folder ${folder.name}` : 'Workspace',
    path: WORKSPACE_FILE.join('/'),
    async read() {
      if (!(await workspace.stat(file.uri))) return undefined;
      if (!workspace.isTrusted()) throw new Error('It is not read in Restricted Mode.');
      return readFile(workspace, (await resolveLinks(workspace, file)).uri);
    },
  };
}

function inBundle(bundle: InstalledBundle): Source[] {
  const at = (path: string) => ({ id: `bundle:${bundle.name}:${path}`, origin: `Bundle ${bundle.name}`, path });
  const read = async (path: string) => {
    assertSize(bundle.files.find((file) => file.path === path)?.size ?? 0);
    return bundle.read(path);
  };
  return [
    ...bundle.hooks.map((path) => ({ ...at(path), read: () => read(path) })),
    ...bundle.disabled
      .filter(({ kind }) => kind === 'hook')
      .map(({ path, reason }) => ({ ...at(path), read: refusal(reason) })),
  ];
}

/** Each entry is the path of a file, or what such a file would hold. */
function inManifest(workspace: Workspace, extension: Extension): Source[] {
  const { manifest } = extension;
  if (!isObject(manifest)) return [];
  const given = (isObject(manifest.outrigger) ? manifest.outrigger.hooks : undefined) ?? manifest['outrigger.hooks'];
  const entries: unknown[] = [given ?? []].flat();
  if (entries.length > MOST_OF_A_MANIFEST) {
    const read = refusal(`"outrigger.hooks" has more than ${MOST_OF_A_MANIFEST} entries.`);
    return [{ ...inExtension(extension, 'package.json'), read }];
  }
  return entries.map((entry, index) => {
    const place = inExtension(extension, index === 0 ? 'package.json' : `package.json, entry ${index + 1}`);
    if (typeof entry !== 'string') return { ...place, read: async () => encodeText(JSON.stringify(entry)) };
    try {
      const file = fileOf(workspace, extension, containedSegments(entry));
      return { ...file, read: async () => (await file.read()) ?? refusal('There is no such file.')() };
    } catch (error) {
      return { ...place, read: refusal(`“${oneLine(entry, 120)}” is refused. ${messageOf(error)}`) };
    }
  });
}

function besideSkills(workspace: Workspace, extension: Extension): Source[] {
  return chatSkillPaths(extension).flatMap((path) => {
    try {
      return fileOf(workspace, extension, [...skillFolderOf(path), ...COMPANION]);
    } catch {
      // The list of skills names this path and its fault.
      return [];
    }
  });
}

function fileOf(workspace: Workspace, extension: Extension, segments: string[]): Source {
  const read = async () => readFile(workspace, await uriInExtension(workspace, extension, segments));
  return { ...inExtension(extension, segments.join('/')), read };
}

function inExtension({ id }: Extension, path: string): Omit<Source, 'read'> {
  return { id: `extension:${id}:${path}`, origin: `Extension ${id}`, path };
}

async function readFile(workspace: Workspace, uri: string): Promise<Uint8Array | undefined> {
  const stat = await workspace.stat(uri);
  if (!stat) return undefined;
  if (stat.kind !== 'file') throw new Error('It is not a regular file.');
  assertSize(stat.size);
  return workspace.read(uri);
}

function refusal(reason: string): () => Promise<never> {
  return () => Promise.reject(new Error(reason));
}
