import { isObject } from './json';
import { oneLine } from './text';
import { segmentsBelow } from './workspace/paths';
import type { Workspace } from './workspace/workspace';

/** Another extension in the editor. */
export interface Extension {
  id: string;
  /** Its folder. */
  uri: string;
  /** As its author wrote it, so of any shape. */
  manifest: unknown;
}

/** Its author chose it, so show the id beside it. */
export function displayNameOf({ id, manifest }: Extension): string {
  return (isObject(manifest) && typeof manifest.displayName === 'string' && oneLine(manifest.displayName, 60)) || id;
}

/** The entries of one list in the manifest's `contributes`, unchecked. */
export function contributions({ manifest }: Extension, point: string): unknown[] {
  const listed = isObject(manifest) && isObject(manifest.contributes) ? manifest.contributes[point] : undefined;
  return [listed ?? []].flat();
}

/** The paths in the manifest's `contributes.chatSkills`, unchecked. Each names a `SKILL.md`, or the folder of one. */
export function chatSkillPaths(extension: Extension): unknown[] {
  return contributions(extension, 'chatSkills').map((entry) => (isObject(entry) ? entry.path : entry));
}

/** The folder of one of those skills, within its extension. */
export function skillFolderOf(path: unknown): string[] {
  const segments = containedSegments(path);
  return segments.at(-1)?.toLowerCase() === 'skill.md' ? segments.slice(0, -1) : segments;
}

/** The names along a relative path. Throws unless it stays within the folder that it starts from. */
export function containedSegments(path: unknown): string[] {
  if (typeof path !== 'string' || !path.trim()) throw new Error('Its path must be a text.');
  const segments = path.split(/[/\\]/).filter((name) => name !== '' && name !== '.');
  // A host that reads its extensions over HTTP would decode an escape once more.
  if (/^[/\\]|[:\p{Cc}]|%2[ef]|%5c/iu.test(path) || segments.includes('..')) {
    throw new Error('Its path must be relative, and stay within the package.');
  }
  return segments;
}

/** Refuses a link that leads out of the extension, where the host can tell. */
export async function uriInExtension(workspace: Workspace, { uri }: Extension, segments: string[]): Promise<string> {
  const named = workspace.join(uri, segments);
  const [root, real] = await Promise.all([uri, named].map((each) => workspace.realUri(each).catch(() => undefined)));
  if (root && real && !segmentsBelow(root, real)) throw new Error('It leads out of its extension through a link.');
  return named;
}
