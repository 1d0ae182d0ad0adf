import { lstat, mkdir, rmdir, unlink, writeFile } from 'node:fs/promises';
import Module from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ExtensionContext } from 'vscode';
import { inert } from '../../extension/testing/inert';
import { contributes } from '../../package.json';

class Uri {
  readonly scheme = 'file';
  readonly path: string;

  private constructor(readonly fsPath: string) {
    this.path = decodeURIComponent(pathToFileURL(fsPath).pathname);
  }

  static file = (path: string) => new Uri(path);
  static parse = (text: string) => new Uri(fileURLToPath(text));
  static joinPath = ({ fsPath }: Uri, ...segments: string[]) => new Uri(join(fsPath, ...segments));

  toString(): string {
    return pathToFileURL(this.fsPath).href;
  }
}

const declared = new Map<string, { default?: unknown }>(
  [contributes.configuration].flat().flatMap(({ properties }) => Object.entries(properties)),
);

const open = { folder: '', settings: {} as Record<string, unknown> };

const configuration = {
  get: () => undefined,
  inspect: (name: string) => ({
    defaultValue: declared.get(`outrigger.${name}`)?.default,
    globalValue: open.settings[name],
  }),
};

/** Of `vscode.window`. Add to them before the product starts. */
export const windowMembers: object = { activeTextEditor: undefined, tabGroups: inert({ all: [] }) };

const vscode = inert({
  Uri,
  env: inert({ appRoot: __dirname, uiKind: 1, remoteName: undefined }),
  UIKind: { Desktop: 1, Web: 2 },
  window: inert(windowMembers),
  languages: inert({ getDiagnostics: () => [] }),
  extensions: inert({ all: [], getExtension: () => undefined }),
  lm: inert({ tools: [] }),
  workspace: inert({
    isTrusted: true,
    get workspaceFolders() {
      return [{ name: basename(open.folder), uri: Uri.file(open.folder), index: 0 }];
    },
    getConfiguration: () => configuration,
    textDocuments: [],
    notebookDocuments: [],
    encode: async (text: string) => new TextEncoder().encode(text),
    async decode(bytes: Uint8Array) {
      if (bytes.includes(0)) throw new Error('The file is binary.');
      return new TextDecoder().decode(bytes);
    },
    fs: {
      createDirectory: ({ fsPath }: Uri) => mkdir(fsPath, { recursive: true }),
      delete: async ({ fsPath }: Uri) => ((await lstat(fsPath)).isDirectory() ? rmdir : unlink)(fsPath),
      async writeFile({ fsPath }: Uri, bytes: Uint8Array) {
        await mkdir(dirname(fsPath), { recursive: true });
        await writeFile(fsPath, bytes);
      },
    },
  }),
});

// An `import *` copies a module's own members and keeps its prototype, so the members go there.
const moduleOfEditor = Object.create(vscode, { __esModule: { value: false } });
const loader = Module as unknown as { _load(name: string, ...rest: unknown[]): unknown };
const load = loader._load;
loader._load = (name, ...rest) => (name === 'vscode' ? moduleOfEditor : load.call(Module, name, ...rest));

function memento() {
  const values = new Map<string, unknown>();
  return inert({
    get: (name: string, fallback?: unknown) => values.get(name) ?? fallback,
    update: async (name: string, value: unknown) => void values.set(name, value),
    keys: () => [...values.keys()],
  });
}

function secretStorage() {
  const values = new Map<string, string>();
  return inert({
    get: async (name: string) => values.get(name),
    store: async (name: string, value: string) => void values.set(name, value),
    keys: async () => [...values.keys()],
  });
}

/** What one task learns of the server's quirks holds for the next, as it would in the editor. */
const globalState = memento();

/**
 * A trusted desktop window on one folder, with no file open and no other extension. Its storage lies beside the
 * folder. Only one is open at a time. Import this file before any that imports `vscode`.
 */
export function openWindow(folder: string, settings: Record<string, unknown> = {}): ExtensionContext {
  Object.assign(open, { folder, settings });
  const storage = join(dirname(folder), 'storage');
  return inert({
    subscriptions: [],
    extensionUri: Uri.file(storage),
    storageUri: { fsPath: storage },
    globalStorageUri: inert({ fsPath: storage }),
    globalState,
    workspaceState: memento(),
    secrets: secretStorage(),
  }) as ExtensionContext;
}
