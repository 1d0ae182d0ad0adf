import { readdir, readFile, type Dirent, type Stats } from 'node:fs';
import { chmod, lstat, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Entry, FileStat, LocalFiles } from '../core/workspace/workspace';
import { hasCode } from './missing';

const OWNER_MAY_WRITE = 0o200;
const PERMISSION_BITS = 0o777;

/** For a small file or folder these take less time than those in `fs/promises`. */
const read = promisify(readFile);
const list = promisify(readdir);

export const localFiles: LocalFiles = {
  stat: statAt,
  read: (path) => read(path),
  setMode: (path, mode) => chmod(path, mode),
  realPath: (path) => realpath(path),

  async list(path) {
    const entries = (await list(path, { withFileTypes: true })).map((entry) => ({
      name: entry.name,
      isLink: entry.isSymbolicLink(),
      kind: kindOf(entry),
    }));
    const links = entries.filter(({ isLink }) => isLink);
    if (links.length === 0) return entries;
    await Promise.all(links.map(async (link) => (link.kind = kindOf(await targetOf(join(path, link.name))))));
    return entries;
  },
};

async function statAt(path: string): Promise<FileStat | undefined> {
  const own = await lstat(path).catch((error: unknown) => {
    if (!hasCode(error, 'ENOENT') && !hasCode(error, 'ENOTDIR')) throw error;
  });
  if (!own) return undefined;
  const isLink = own.isSymbolicLink();
  const target = isLink ? await targetOf(path) : own;
  const { size, mtimeMs, mode } = target ?? own;
  return {
    kind: kindOf(target),
    isLink,
    size,
    modifiedAt: mtimeMs,
    isReadonly: (mode & OWNER_MAY_WRITE) === 0,
    mode: mode & PERMISSION_BITS,
  };
}

/** Undefined for a link that leads nowhere. */
function targetOf(link: string): Promise<Stats | undefined> {
  return stat(link).catch(() => undefined);
}

function kindOf(entry: Stats | Dirent | undefined): Entry['kind'] {
  return entry?.isDirectory() ? 'folder' : entry?.isFile() ? 'file' : 'other';
}
