import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';

export const RELEASES = join(import.meta.dirname, 'releases');

/** Stands in a fixture for the folder that it was recorded in. */
export const FOLDER = '/fixture/project';

export const releases = () => readdirSync(RELEASES);

/** The bytes of every file below a folder, by path. */
export function filesIn(folder: string): Record<string, Buffer> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return Object.fromEntries(paths.map((path) => [relative(folder, path).replaceAll('\\', '/'), readFileSync(path)]));
}
