import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { PYTHON_RUNTIME, WORKER_FOLDER } from './python-runtime.mjs';
import { noteBundled } from './ship-notices.mts';

/** Both hosts read Pyodide and its worker's scripts from `dist/python/`, which is written along with one of them. */
export function shipPython(environmentName: string): Plugin {
  return {
    name: 'ship-python',
    applyToEnvironment: (environment) => environment.name === environmentName,
    async buildStart() {
      for (const file of await readdir(WORKER_FOLDER, { recursive: true })) {
        this.addWatchFile(join(WORKER_FOLDER, file));
      }
    },
    async generateBundle() {
      const folder = join(this.environment.config.root, 'dist/python');
      await mkdir(folder, { recursive: true });
      for (const [name, make] of Object.entries(PYTHON_RUNTIME))
        await writeFile(join(folder, name), await make([noteBundled()]));
    },
  };
}
