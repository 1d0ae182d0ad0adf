import { realpath } from 'node:fs/promises';

/** Resolves links, and gives each name the case that it has on disk. */
export function realPath(path: string): Promise<string> {
  return realpath(path);
}
