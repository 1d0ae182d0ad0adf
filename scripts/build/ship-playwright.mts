import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

const NAME = 'playwright-core';

/** What it takes to drive Chromium, and the licences. Left out: the browser downloader, viewers and command line. */
const FILES = [
  'index.js',
  'package.json',
  'browsers.json',
  'lib/bootstrap.js',
  'lib/coreBundle.js',
  'lib/utilsBundle.js',
  'lib/utilsBundle.js.LICENSE',
  'LICENSE',
  'NOTICE',
  'ThirdPartyNotices.txt',
];

/** Playwright finds its own files by path, so it cannot be bundled. It is copied beside the chunks that require it. */
export function shipPlaywright(environmentName: string): Plugin {
  return {
    name: 'ship-playwright',
    enforce: 'pre',
    applyToEnvironment: (environment) => environment.name === environmentName,
    resolveId: (id) => (id === NAME ? { id: `../${NAME}/index.js`, external: true } : undefined),
    generateBundle() {
      const folder = dirname(createRequire(import.meta.url).resolve(NAME));
      for (const file of FILES) {
        this.emitFile({ type: 'asset', fileName: `${NAME}/${file}`, source: readFileSync(join(folder, file)) });
      }
    },
  };
}
