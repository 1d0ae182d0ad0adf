import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDERS = ['shared', 'extension', 'scripts', 'e2e'];
/** Signs that a file replaces a module, a global, the environment or the clock, by itself or through a rig. */
const CHANGES_PROCESS = /\bvi\.(?!fn\b|waitFor\b)|\bprocess\.|setTransport|whole-product|outside-rig|servers-rig/;

/** Loading the product costs more than most test files do, so those that can share a process do. */
export function hostTests(root: string): { alone: string[]; sharing: string[] } {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.test.ts'))
      .map((path) => `${folder}/${path.replaceAll('\\', '/')}`),
  );
  const alone = files.filter(
    (path) => path.startsWith('e2e/') || CHANGES_PROCESS.test(readFileSync(join(root, path), 'utf8')),
  );
  return { alone, sharing: files.filter((path) => !alone.includes(path)) };
}
