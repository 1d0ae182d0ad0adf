import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { noticesFor } from './notices.mts';

/** Their files are copied, so the bundler does not see them. */
const COPIED = ['playwright-core', 'pyodide'];

// Vite evaluates this file anew for each bundle, and the workers' plugins come from a later copy than the others.
const shared = globalThis as { outriggerBundledFiles?: Set<string> };
const bundled = (shared.outriggerBundledFiles ??= new Set());

/** Notes what went into a bundle. A worker is a build of its own, and needs this too. */
export function noteBundled(): Plugin {
  return {
    name: 'note-bundled',
    generateBundle(_, bundle) {
      for (const output of Object.values(bundle)) {
        const sources = output.type === 'chunk' ? output.moduleIds : output.originalFileNames;
        for (const source of sources) {
          if (!source.startsWith('\0')) bundled.add(resolve(this.environment.config.root, source));
        }
      }
    },
  };
}

/** Writes `dist/ThirdPartyNotices.txt` once all the bundles are built. */
export function shipNotices(): Plugin {
  return {
    name: 'ship-notices',
    apply: (config, { command }) => command === 'build' && !config.build?.watch,
    async buildApp(builder) {
      // Left to Vite, they would be built after this hook.
      for (const environment of Object.values(builder.environments)) await builder.build(environment);
      const { root } = builder.config;
      const copied = COPIED.map((name) => join(root, 'node_modules', name, 'package.json'));
      await writeFile(join(root, 'dist/ThirdPartyNotices.txt'), noticesFor([...bundled, ...copied]));
    },
  };
}
