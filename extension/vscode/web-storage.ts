import * as vscode from 'vscode';
import { replacingFiles } from '../core/log/replacing-files';
import type { Storage } from '../core/log/storage';

/** Storage for the Web Worker host, whose file system cannot append. */
export function webStorage(root: vscode.Uri): Storage {
  const { fs } = vscode.workspace;
  const at = (path: string) => vscode.Uri.joinPath(root, path);
  const files = replacingFiles({
    read: (path) => unlessMissing(fs.readFile(at(path))),
    list: async (path) => (await unlessMissing(fs.readDirectory(at(path))))?.map(([name]) => name) ?? [],
    write: async (path, content) => fs.writeFile(at(path), content),
    rename: async (from, to) => fs.rename(at(from), at(to), { overwrite: true }),
  });
  return {
    ...files,
    remove: (path) => unlessMissing(fs.delete(at(path), { recursive: true })),
    lock: (path) => webLock(at(path).toString()),
  };
}

function webLock(name: string): Promise<(() => Promise<void>) | undefined> {
  return new Promise((resolve, reject) => {
    const held: Promise<unknown> = navigator.locks.request(name, { ifAvailable: true }, (lock) => {
      if (!lock) return resolve(undefined);
      return new Promise<void>((end) =>
        resolve(async () => {
          end();
          await held;
        }),
      );
    });
    held.catch(reject);
  });
}

async function unlessMissing<Value>(operation: PromiseLike<Value>): Promise<Value | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === 'FileNotFound') return undefined;
    throw error;
  }
}
