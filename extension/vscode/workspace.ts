import * as vscode from 'vscode';
import type { Entry, FileStat, LocalFiles, Workspace } from '../core/workspace/workspace';
import { isPlainlyBinary } from './plainly-binary';
import { documentAt, hasUnsavedChanges, watchEditor } from './workspace-buffers';

const { fs } = vscode.workspace;
const parse = (uri: string) => vscode.Uri.parse(uri);

/**
 * `local` reads the disk directly, since each call of `workspace.fs` waits for the window, however busy that is.
 * Without it, a path through a link is refused.
 */
export function createWorkspace(context: vscode.ExtensionContext, local?: LocalFiles): Workspace {
  const onDisk = (uri: string) => (uri.startsWith('file:') ? local : undefined);
  const pathOf = (uri: string) => parse(uri).fsPath;
  const changes = new vscode.EventEmitter<string>();
  const announce = (uri: string, change: Thenable<void>) => Promise.resolve(change).finally(() => changes.fire(uri));
  return {
    folders: () => (vscode.workspace.workspaceFolders ?? []).map(({ name, uri }) => ({ name, uri: uri.toString() })),
    isTrusted: () => vscode.workspace.isTrusted,
    editorFolders: editorFoldersOf(context),
    join: (uri, segments) => (segments.length > 0 ? vscode.Uri.joinPath(parse(uri), ...segments).toString() : uri),

    stat: (uri) => onDisk(uri)?.stat(pathOf(uri)) ?? stat(uri),
    list: (uri) => onDisk(uri)?.list(pathOf(uri)) ?? list(uri),
    read: async (uri) => onDisk(uri)?.read(pathOf(uri)) ?? fs.readFile(parse(uri)),
    write: (uri, bytes) => announce(uri, fs.writeFile(parse(uri), bytes)),
    setMode: async (uri, mode) => onDisk(uri)?.setMode(pathOf(uri), mode),
    createFolder: async (uri) => fs.createDirectory(parse(uri)),
    remove: (uri) => announce(uri, fs.delete(parse(uri))),
    isMarkedReadonly: async (uri) => (await import('./readonly-settings')).isMarkedReadonly(uri),
    async realUri(uri) {
      const path = await onDisk(uri)?.realPath(pathOf(uri));
      return path && vscode.Uri.file(path).toString();
    },
    watch(fileName, listener) {
      const watcher = vscode.workspace.createFileSystemWatcher(`**/${fileName}`);
      for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(listener);
      const own = changes.event((uri) => parse(uri).path.endsWith(`/${fileName}`) && listener());
      return vscode.Disposable.from(watcher, own);
    },
    watchEditor,

    decode,
    encode,

    buffer(uri) {
      const document = documentAt(uri);
      return document && { text: document.getText(), isUnsaved: document.isDirty };
    },
    hasUnsavedChanges,
    unsavedUris: () => vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ uri }) => uri.toString()),
    editBuffer: async (uri, before, after) => (await import('./buffer-edits')).editBuffer(uri, before, after),
    saveBuffer: async (uri) => announce(uri, (await import('./buffer-edits')).saveBuffer(uri)),
  };
}

function editorFoldersOf({ globalStorageUri, extensionUri, extensionMode }: vscode.ExtensionContext): string[] {
  const user = globalStorageUri.with({
    scheme: globalStorageUri.scheme === 'vscode-userdata' ? 'file' : globalStorageUri.scheme,
    path: globalStorageUri.path.replace(/(\/profiles\/[^/]+)?\/globalStorage\/[^/]+$/, ''),
  });
  // Under development the extension lies among the user's own projects.
  const isInstalled = extensionMode === vscode.ExtensionMode.Production;
  return [user, ...(isInstalled ? [vscode.Uri.joinPath(extensionUri, '..')] : [])].map((uri) => uri.toString());
}

async function stat(uri: string): Promise<FileStat | undefined> {
  const target = parse(uri);
  try {
    const { type, size, mtime, permissions = 0 } = await fs.stat(target);
    const isReadonly = (permissions & vscode.FilePermission.Readonly) !== 0;
    return { ...entryOf(type), size, modifiedAt: mtime, isReadonly };
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

async function list(uri: string): ReturnType<Workspace['list']> {
  return (await fs.readDirectory(parse(uri))).map(([name, type]) => ({ name, ...entryOf(type) }));
}

function isMissing(error: unknown): boolean {
  if (!(error instanceof vscode.FileSystemError)) return false;
  return error.code === 'FileNotFound' || error.code === 'FileNotADirectory' || error.message.includes('ENOTDIR');
}

function entryOf(type: vscode.FileType): Entry {
  const kind = type & vscode.FileType.Directory ? 'folder' : type & vscode.FileType.File ? 'file' : 'other';
  return { kind, isLink: (type & vscode.FileType.SymbolicLink) !== 0 };
}

// An open document knows its encoding better than the settings do: it may have been guessed, or chosen by hand.

async function decode(uri: string, bytes: Uint8Array): Promise<string | undefined> {
  const encoding = documentAt(uri)?.encoding;
  if (!encoding && isPlainlyBinary(bytes)) return undefined;
  try {
    return await (encoding
      ? vscode.workspace.decode(bytes, { encoding })
      : vscode.workspace.decode(bytes, { uri: parse(uri) }));
  } catch (error) {
    if (bytes.includes(0)) return undefined;
    throw error;
  }
}

async function encode(uri: string, text: string): Promise<Uint8Array> {
  const encoding = documentAt(uri)?.encoding;
  return encoding ? vscode.workspace.encode(text, { encoding }) : vscode.workspace.encode(text, { uri: parse(uri) });
}
