import { randomUUID } from 'node:crypto';
import { appendFile, constants, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Storage } from '../core/log/storage';
import { lockFile } from './lock-file';
import { unlessMissing } from './missing';

export function diskStorage(root: string): Storage {
  return {
    read: (path) => unlessMissing(readFile(join(root, path))),
    list: async (path) => (await unlessMissing(readdir(join(root, path)))) ?? [],
    // Without O_CREAT, so that a segment which was deleted under us is written again whole.
    append: (path, content) => appendFile(join(root, path), content, { flag: constants.O_WRONLY | constants.O_APPEND }),
    remove: (path) => rm(join(root, path), { recursive: true, force: true, maxRetries: 3 }),
    lock: (path) => lockFile(join(root, path)),

    async write(path, content) {
      const target = join(root, path);
      const temporary = `${target}.${randomUUID()}.tmp`;
      await mkdir(dirname(target), { recursive: true });
      try {
        await writeFile(temporary, content);
        await rename(temporary, target);
      } catch (error) {
        await rm(temporary, { force: true });
        throw error;
      }
    },
  };
}
