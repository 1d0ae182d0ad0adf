import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const WORKER_FOLDER = join(ROOT, 'extension/features/python/runtime/worker');

const copy = (name) => () => readFile(join(ROOT, 'node_modules/pyodide', name));

const bundle = (entry, format) => async (plugins) => {
  const { build } = await import('vite');
  const { output } = await build({
    root: ROOT,
    configFile: false,
    envDir: false,
    publicDir: false,
    plugins,
    logLevel: 'warn',
    build: {
      ssr: join(WORKER_FOLDER, entry),
      target: 'es2023',
      write: false,
      minify: true,
      rolldownOptions: { output: { format, strict: true } },
    },
  });
  return Buffer.from(output[0].code);
};

/** How each file of `dist/python/` is made. Tests make them the same way, and so need no build. */
export const PYTHON_RUNTIME = {
  'pyodide.js': copy('pyodide.js'),
  'pyodide.asm.js': copy('pyodide.asm.js'),
  'pyodide.asm.wasm': copy('pyodide.asm.wasm'),
  'python_stdlib.zip': copy('python_stdlib.zip'),
  'pyodide-lock.json': copy('pyodide-lock.json'),
  'browser-realm.js': bundle('browser-realm.ts', 'iife'),
  'vm-realm.js': bundle('vm-realm.ts', 'iife'),
  'child-process.js': bundle('child-process.node.ts', 'cjs'),
};
