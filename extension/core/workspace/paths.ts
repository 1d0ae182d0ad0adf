import type { Workspace, WorkspaceFolder } from './workspace';

/** A place in the workspace. */
export interface WorkspacePath {
  folder: WorkspaceFolder;
  /** The names below the folder. */
  segments: string[];
  uri: string;
  /** As tools spell it: `src/app.ts`, or `0:src/app.ts` when there are several folders. */
  path: string;
}

const DRIVE = /^\/?[a-z]:(\/|$)/i;
/** Streams, devices, and names that Windows silently shortens to another file's. */
const UNSAFE_ON_WINDOWS = /[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

export function pathIn(workspace: Workspace, folder: WorkspaceFolder, segments: string[]): WorkspacePath {
  const folders = workspace.folders();
  const prefix = folders.length > 1 ? `${folders.findIndex(({ uri }) => uri === folder.uri)}:` : '';
  return {
    folder,
    segments,
    uri: workspace.join(folder.uri, segments),
    path: pathAfter(prefix, segments.join('/')) || '.',
  };
}

/** A first name that would be read as the home folder, a drive or a folder's number is spelled behind `./`. */
export function pathAfter(prefix: string, rest: string): string {
  return prefix === '' && /^(0:|(~|[a-z]:)(\/|$))/i.test(rest) ? `./${rest}` : prefix + rest;
}

/** Where a URI lies in the workspace, going by its name alone. */
export function locate(workspace: Workspace, uri: string): WorkspacePath | undefined {
  for (const folder of workspace.folders()) {
    const segments = segmentsBelow(folder.uri, uri);
    if (segments) return pathIn(workspace, folder, segments);
  }
  return undefined;
}

/** The names that lead from one URI down to another. Undefined when the second is not inside the first. */
export function segmentsBelow(parentUri: string, uri: string): string[] | undefined {
  const [parent, child] = [splitUri(parentUri), splitUri(uri)];
  return parent.origin === child.origin ? stripPrefix(parent.segments, child.segments) : undefined;
}

/** Reads a path as a model spells it, going by its name alone. */
export function parsePath(workspace: Workspace, spelled: string): WorkspacePath {
  const folders = workspace.folders();
  if (folders.length === 0) throw new Error('No folder is open.');
  if (/\p{Cc}/u.test(spelled)) {
    throw new Error(`${JSON.stringify(spelled)} holds a control character. Separate folders with "/".`);
  }
  if (!spelled.isWellFormed())
    throw new Error(`${JSON.stringify(spelled)} holds half of a character, which no name can.`);
  const path = spelled.replaceAll('\\', '/');
  const isAbsolute = /^(\/|~\/|~$|[a-z][\w+.-]+:\/\/)/i.test(path) || DRIVE.test(path);
  const place = isAbsolute ? parseAbsolute(folders, path) : parseRelative(folders, path);
  if (!place) {
    // A model takes any example for a real path, so none is made up.
    const example = likelyMeant(workspace, path) ?? pathIn(workspace, folders[0]!, []).path;
    throw new Error(`${spelled} is outside the workspace. Use a relative path, such as "${example}".`);
  }
  const unsafe = isOnWindows(place.folder) && place.segments.find((name) => UNSAFE_ON_WINDOWS.test(name));
  if (unsafe) throw new Error(`"${unsafe}" is not a valid file name on Windows.`);
  return pathIn(workspace, place.folder, place.segments);
}

/** A model knows a folder only by its name, and makes up the way to it. */
function likelyMeant(workspace: Workspace, path: string): string | undefined {
  const names = normalize(path) ?? [];
  const folder = workspace.folders().find(({ name }) => names.includes(name));
  return folder && pathIn(workspace, folder, names.slice(names.indexOf(folder.name) + 1)).path;
}

type Place = Pick<WorkspacePath, 'folder' | 'segments'>;

function parseRelative(folders: WorkspaceFolder[], path: string): Place | undefined {
  const prefix = (folders.length > 1 ? /^(\d+):/ : /^(0):/).exec(path);
  const folder = prefix || folders.length === 1 ? folders[Number(prefix?.[1] ?? 0)] : undefined;
  if (!folder) {
    const choices = folders.map(({ name }, index) => `"${index}:" for ${name}`).join(', ');
    throw new Error(`Start the path with its folder's number: ${choices}.`);
  }
  const segments = normalize(path.slice(prefix?.[0].length));
  return segments && { folder, segments };
}

function parseAbsolute(folders: WorkspaceFolder[], path: string): Place | undefined {
  const names = normalize(path);
  for (const folder of folders) {
    const segments = names && stripPrefix(splitUri(folder.uri).segments, names);
    if (segments) return { folder, segments };
  }
  return undefined;
}

/** Undefined when `..` climbs above the start. */
function normalize(path: string): string[] | undefined {
  const segments: string[] = [];
  for (const name of path.split('/')) {
    if (name === '' || name === '.') continue;
    if (name !== '..') segments.push(name);
    else if (segments.pop() === undefined) return undefined;
  }
  return segments;
}

function stripPrefix(prefix: string[], segments: string[]): string[] | undefined {
  const fold = DRIVE.test(prefix[0] ?? '') ? (name?: string) => name?.toLowerCase() : (name?: string) => name;
  const matches = prefix.every((name, index) => fold(name) === fold(segments[index]));
  return matches ? segments.slice(prefix.length) : undefined;
}

function isOnWindows(folder: WorkspaceFolder): boolean {
  const isNetworkShare = /^file:\/\/[^/]/.test(folder.uri);
  return isNetworkShare || DRIVE.test(splitUri(folder.uri).segments[0] ?? '');
}

export function splitUri(uri: string): { origin: string; segments: string[] } {
  const [, origin = '', path = ''] = /^([^:]+:(?:\/\/[^/?#]*)?)([^?#]*)/.exec(uri) ?? [];
  return { origin, segments: path.split('/').filter(Boolean).map(decodeURIComponent) };
}
