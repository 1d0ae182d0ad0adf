import * as vscode from 'vscode';
import type { Storage } from '../core/log/storage';

/** Storage for the Web Worker host, whose file system cannot append. */
export function webStorage(root: vscode.Uri): Storage {
  const { fs } = vscode.workspace;
  const at = (path: string) => vscode.Uri.joinPath(root, path);
  return {
    read: (path) => unlessMissing(fs.readFile(at(path))),
    list: async (path) => (await unlessMissing(fs.readDirectory(at(path))))?.map(([name]) => name) ?? [],
    lock: (path) => webLock(at(path).toString()),

    async write(path, content) {
      // A page can close in the middle of a write, which must not tear the file that is there.
      const temporary = at(`${path}.tmp`);
      await fs.writeFile(temporary, content);
      await fs.rename(temporary, at(path), { overwrite: true });
    },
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
