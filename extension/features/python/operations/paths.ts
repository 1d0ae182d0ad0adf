import { locate, type WorkspacePath } from '../../../core/workspace/paths';
import type { Workspace } from '../../../core/workspace/workspace';

const URI = /^[a-z][\w+.-]+:\//i;
const NUMBERED_OR_ABSOLUTE = /^(\d+:|[/~]|[a-z]:)/i;

/** Python's operations also take a URI, and a folder's name in place of its number. `reachPath` takes neither. */
export function asToolPath(workspace: Workspace, spelled: string): string {
  if (URI.test(spelled)) {
    const place = locate(workspace, spelled);
    if (!place) throw new Error(`${spelled} is outside the workspace.`);
    return place.path;
  }
  const folders = workspace.folders();
  const path = spelled.replaceAll('\\', '/');
  if (folders.length < 2 || NUMBERED_OR_ABSOLUTE.test(path)) return spelled;
  const [folder, ...namesakes] = folders.filter(({ name }) => path.startsWith(`${name}/`));
  if (folder && namesakes.length === 0) return `${folders.indexOf(folder)}:${path.slice(folder.name.length + 1)}`;
  const choices = folders.map(({ name }, index) => `"${name}/" or "${index}:"`).join(', ');
  throw new Error(`${spelled} does not name one folder of the workspace. Start it with ${choices}.`);
}

/** Below `/inputs`. With several folders it starts with the folder's name, or its number where names repeat. */
export function stagedPathOf(workspace: Workspace, { folder, segments, path }: WorkspacePath): string {
  const folders = workspace.folders();
  const isNameTaken = folders.some(({ name, uri }) => name === folder.name && uri !== folder.uri);
  return folders.length < 2 || isNameTaken ? path : [folder.name, ...segments].join('/');
}
