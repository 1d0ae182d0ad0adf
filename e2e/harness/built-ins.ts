import { mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { codeServerAppRoot } from '../../scripts/lib/code-server.mjs';

/** The built-in extensions that a spec relies on. `node_modules` holds their TypeScript. */
const NEEDED = [
  'css',
  'css-language-features',
  'ipynb',
  'javascript',
  'json',
  'markdown-basics',
  'node_modules',
  'theme-defaults',
  'theme-monokai',
  'typescript-basics',
  'typescript-language-features',
];

/** Returns the arguments that start code-server without its many other extensions, which each window would load. */
export async function withFewBuiltIns(scratchDir: string): Promise<string[]> {
  const appRoot = codeServerAppRoot();
  if (!appRoot) return [];
  const folder = join(scratchDir, 'built-ins');
  await mkdir(folder);
  for (const name of NEEDED) await symlink(join(appRoot, 'extensions', name), join(folder, name));
  return ['--builtin-extensions-dir', folder];
}
