import * as vscode from 'vscode';
import type { Entry, FileStat, Workspace } from '../core/workspace/workspace';
import { documentAt, editBuffer, saveBuffer } from './workspace-buffers';

const { fs } = vscode.workspace;
const parse = (uri: string) => vscode.Uri.parse(uri);

/** `realPath` resolves links in local paths. Without it, a path through a link is refused. */
export function createWorkspace(realPath?: (path: string) => Promise<string>): Workspace {
  const changes = new vscode.EventEmitter<string>();
  const announce = (uri: string, change: Thenable<void>) => Promise.resolve(change).finally(() => changes.fire(uri));
  return {
    folders: () => (vscode.workspace.workspaceFolders ?? []).map(({ name, uri }) => ({ name, uri: uri.toString() })),
    isTrusted: () => vscode.workspace.isTrusted,
    join: (uri, segments) => (segments.length > 0 ? vscode.Uri.joinPath(parse(uri), ...segments).toString() : uri),

    stat,
    list: async (uri) => (await fs.readDirectory(parse(uri))).map(([name, type]) => ({ name, ...entryOf(type) })),
    read: async (uri) => fs.readFile(parse(uri)),
    write: (uri, bytes) => announce(uri, fs.writeFile(parse(uri), bytes)),
    remove: (uri) => announce(uri, fs.delete(parse(uri))),
    async realUri(uri) {
      const { scheme, fsPath } = parse(uri);
      return realPath && scheme === 'file' ? vscode.Uri.file(await realPath(fsPath)).toString() : undefined;
    },
    watch(fileName, listener) {
      const watcher = vscode.workspace.createFileSystemWatcher(`**/${fileName}`);
      for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(listener);
      const own = changes.event((uri) => parse(uri).path.endsWith(`/${fileName}`) && listener());
      return vscode.Disposable.from(watcher, own);
    },

    decode,
    encode,

    buffer(uri) {
      const document = documentAt(uri);
      return document && { text: document.getText(), isUnsaved: document.isDirty };
    },
    editBuffer,
    saveBuffer: (uri) => announce(uri, saveBuffer(uri)),
  };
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
