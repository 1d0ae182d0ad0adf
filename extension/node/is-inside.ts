import { isAbsolute, relative, sep } from 'node:path';

/** Also true of the folder itself. It follows no link. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
