import { decodeLeniently } from '../../core/workspace/encoding';
import { pathIn, type WorkspacePath } from '../../core/workspace/paths';
import type { Workspace } from '../../core/workspace/workspace';
import type { Check, Machine } from './check';
import { cmake, make } from './projects/c';
import { go } from './projects/go';
import { java } from './projects/java';
import { has, type Folder, type Lineage, type ProjectKind } from './projects/kind';
import { node } from './projects/node';
import { python } from './projects/python';
import { rust } from './projects/rust';

const KINDS = [node, python, rust, go, java, cmake, make];
/** The files that make a folder a project. */
export const MANIFESTS: string[] = KINDS.flatMap(({ manifests }) => manifests);
const LARGEST_MANIFEST = 1024 * 1024;

const PROSE = /\.(md|markdown|rst|adoc)$|(^|[/:])(readme|licen[cs]e|changelog|notice|authors)(\.txt)?$/i;
const AMONG_TESTS = /(^|[/:])(tests?|__tests__|specs?|fixtures|testdata|(__)?snapshots(__)?)\//i;

/** Whether a file is prose that no check reads. */
export function isProse(path: string): boolean {
  return PROSE.test(path) && !AMONG_TESTS.test(path);
}

/** The checks of the projects that these files belong to. A file of no known project adds none. */
export async function detectChecks(workspace: Workspace, files: WorkspacePath[], machine: Machine): Promise<Check[]> {
  const folders = new Map<string, Folder>();
  const asked = new Set<string>();
  const checks = new Map<string, Check>();

  async function open(place: WorkspacePath): Promise<Folder> {
    if (!folders.has(place.uri)) folders.set(place.uri, await openFolder(workspace, place));
    return folders.get(place.uri)!;
  }

  for (const { folder, segments } of files) {
    const own = KINDS.filter(({ sources }) => sources.test(segments.at(-1) ?? ''));
    const question = JSON.stringify([folder.uri, segments.slice(0, -1), own[0]?.sources.source]);
    if (asked.has(question)) continue;
    asked.add(question);
    const above = segments.map((_, depth) => pathIn(workspace, folder, segments.slice(0, depth))).reverse();
    const lineage = await Promise.all(above.map(open));
    for (const check of await checksFor(lineage, own, machine))
      checks.set(`${check.folder.uri} ${check.command}`, check);
  }
  return [...checks.values()];
}

/** `own` are the kinds of the edited file's language. */
async function checksFor(lineage: Folder[], own: ProjectKind[], machine: Machine): Promise<Check[]> {
  const ofLanguage = await nearestChecks(lineage, own, machine);
  const found = hasTests(ofLanguage) ? ofLanguage : await nearestChecks(lineage, KINDS, machine);
  const project = lineage.find((folder) => has(folder, ...MANIFESTS));
  const owesTests = project && !hasTests(found) && (own.length > 0 || found.length > 0);
  return owesTests ? [...found, { command: '', folder: project.place, isMissing: true }] : found;
}

/** Those of each folder on the way up, until one has tests. */
async function nearestChecks(lineage: Folder[], kinds: ProjectKind[], machine: Machine): Promise<Check[]> {
  const found: Check[] = [];
  for (const depth of lineage.keys()) {
    for (const kind of kinds) {
      found.push(...(await kind.checksIn(lineage.slice(depth) as Lineage, machine)));
      if (hasTests(found)) return found;
    }
  }
  return found;
}

function hasTests(checks: Check[]): boolean {
  return checks.some(({ isStatic }) => !isStatic);
}

async function openFolder(workspace: Workspace, place: WorkspacePath): Promise<Folder> {
  const uriOf = (path: string) => workspace.join(place.uri, path.split('/'));
  const list = async (path: string) => (await workspace.list(uriOf(path)).catch(() => [])).map(({ name }) => name);
  const read = async (path: string) => {
    const stat = await workspace.stat(uriOf(path));
    if (stat?.kind !== 'file' || stat.size > LARGEST_MANIFEST) return '';
    return decodeLeniently(await workspace.read(uriOf(path)));
  };
  return { place, names: await list('.'), list, read: (path) => read(path).catch(() => '') };
}
