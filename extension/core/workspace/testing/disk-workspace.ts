import * as fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import iconv from 'iconv-lite';
import { onTestFinished } from 'vitest';
import { localFiles } from '../../../node/local-files';
import type { Workspace } from '../workspace';

type Files = Record<string, string | Uint8Array>;

interface Options {
  /** As the `files.encoding` setting. */
  encoding?: string;
  /** False behaves as the web host. */
  resolvesLinks?: boolean;
  /** Workspace folders below the root. By default the root is the only one. */
  folders?: string[];
}

/** The port on a real temporary folder, with editors that treat text as VS Code's do. Its watcher misses everything. */
export async function diskWorkspace(files: Files = {}, options: Options = {}) {
  const { encoding = 'utf8', resolvesLinks = true, folders = ['.'] } = options;
  const parent = await fs.mkdtemp(join(tmpdir(), 'outrigger-'));
  onTestFinished(() => fs.rm(parent, { recursive: true }));
  const pathOf = (name: string) => join(parent, 'project', name);
  const uriOf = (name: string) => pathToFileURL(pathOf(name)).href;
  const buffers = new Map<string, { text: string; isUnsaved: boolean }>();
  const watchers = new Set<(uri: string) => void>();
  const editorWatchers = new Set<(uri: string, isDone: boolean) => void>();

  async function put(name: string, content: string | Uint8Array) {
    await fs.mkdir(dirname(pathOf(name)), { recursive: true });
    await fs.writeFile(pathOf(name), content);
  }

  const workspace: Workspace = {
    folders: () => folders.map((name) => ({ name: basename(pathOf(name)), uri: uriOf(name) })),
    editorFolders: [],
    isTrusted: () => true,
    join: (uri, segments) => pathToFileURL(join(fileURLToPath(uri), ...segments)).href,
    stat: (uri) => localFiles.stat(fileURLToPath(uri)),
    list: (uri) => localFiles.list(fileURLToPath(uri)),
    read: async (uri) => new Uint8Array(await fs.readFile(new URL(uri))),
    async write(uri, bytes) {
      await fs.mkdir(dirname(fileURLToPath(uri)), { recursive: true });
      await fs.writeFile(new URL(uri), bytes);
      for (const watcher of watchers) watcher(uri);
    },
    setMode: (uri, mode) => localFiles.setMode(fileURLToPath(uri), mode),
    createFolder: async (uri) => void (await fs.mkdir(new URL(uri), { recursive: true })),
    remove: async (uri) => ((await fs.lstat(new URL(uri))).isDirectory() ? fs.rmdir : fs.unlink)(new URL(uri)),
    isMarkedReadonly: async () => false,
    realUri: async (uri) => (resolvesLinks ? pathToFileURL(await fs.realpath(new URL(uri))).href : undefined),
    watch(fileName, listener) {
      const watcher = (uri: string) => uri.endsWith(`/${fileName}`) && listener();
      watchers.add(watcher);
      return { dispose: () => watchers.delete(watcher) };
    },
    watchEditor(listener) {
      editorWatchers.add(listener);
      return { dispose: () => editorWatchers.delete(listener) };
    },
    decode: async (_, bytes) =>
      bytes.includes(0) ? undefined : iconv.decode(Buffer.from(bytes), encoding.replace('bom', '')),
    encode: async (_, text) =>
      encoding === 'utf8bom' ? iconv.encode(text, 'utf8', { addBOM: true }) : iconv.encode(text, encoding),
    buffer: (uri) => buffers.get(uri),
    hasUnsavedChanges: (uri) => buffers.get(uri)?.isUnsaved ?? false,
    unsavedUris: () => [...buffers].filter(([, { isUnsaved }]) => isUnsaved).map(([uri]) => uri),
    async editBuffer(uri, before, after) {
      if (buffers.get(uri)?.text !== before) throw new Error('Its text in the editor has changed.');
      buffers.set(uri, { text: withOneLineEnding(after), isUnsaved: true });
    },
    async saveBuffer(uri) {
      const text = disk.saveAction(buffers.get(uri)!.text);
      await workspace.write(uri, await workspace.encode(uri, text));
      buffers.set(uri, { text, isUnsaved: false });
    },
  };

  const disk = {
    workspace,
    pathOf,
    uriOf,
    put,
    link: (name: string, target: string) => fs.symlink(target, pathOf(name)),
    bytes: (name: string) => fs.readFile(pathOf(name)),
    text: (name: string) => fs.readFile(pathOf(name), 'utf8'),
    open: (name: string, text: string) => buffers.set(uriOf(name), { text: withOneLineEnding(text), isUnsaved: false }),
    type: (name: string, text: string) => buffers.set(uriOf(name), { text: withOneLineEnding(text), isUnsaved: true }),
    /** As the user does it, in an editor or the Explorer. */
    async inEditor(name: string, change: () => Promise<unknown>) {
      for (const watcher of editorWatchers) watcher(uriOf(name), false);
      await change();
      for (const watcher of editorWatchers) watcher(uriOf(name), true);
    },
    saveAction: (text: string) => text,
  };
  await Promise.all(['.', ...folders].map((name) => fs.mkdir(pathOf(name), { recursive: true })));
  await Promise.all(Object.entries(files).map(([name, content]) => put(name, content)));
  return disk;
}

function withOneLineEnding(text: string) {
  return text.replace(/\r\n|\r|\n/g, text.includes('\r\n') ? '\r\n' : '\n');
}
