import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createBuilder } from 'vite';
import { expect, test } from 'vitest';
import { createScratch } from '../testing/scratch';
import { noticesFor } from './notices.mts';

const installed = (path: string) => join(import.meta.dirname, '../../node_modules', path);

function library(name: string, license: string | undefined, files: Record<string, string> = {}) {
  const all = { 'package.json': JSON.stringify({ name, version: '1.2.3', license }), ...files };
  return Object.fromEntries(Object.entries(all).map(([path, text]) => [`node_modules/${name}/${path}`, text]));
}

test('a build names what its pages, workers and style sheets hold and what is copied, and nothing else', async () => {
  const code = (name: string) => ({ 'index.js': `console.log('${name}');`, LICENSE: `Terms of ${name}` });
  const root = await createScratch({
    // From a file, as in a real build, which loads it more than once.
    'vite.config.mjs': `import { bundles } from ${JSON.stringify(join(import.meta.dirname, 'bundles.mts'))};
      export default { ...bundles, environments: { client: bundles.environments.client } };`,
    'ui/composer/main.tsx': "import 'page'; import './a.css'; import url from './w?worker&url'; console.log(url);",
    'ui/composer/w.ts': "import '@in/worker';",
    'ui/composer/a.css': "@import 'font/font.css';",
    'ui/transcript/main.ts': "import 'page/vendor/qs.js';",
    ...library('page', 'MIT', { ...code('page'), 'vendor/qs.js': 'alert();', 'vendor/LICENSE.md': 'Terms of qs' }),
    ...library('@in/worker', 'Apache-2.0', { ...code('worker'), NOTICE: 'Notice of worker' }),
    ...library('font', 'CC-BY-4.0', { ...code('font'), 'font.css': 'a { src: url(./a.ttf) }', 'a.ttf': 'font' }),
    ...library('unused', 'GPL-3.0-only', code('unused')),
    ...library('playwright-core', 'Apache-2.0'),
    ...library('pyodide', 'MPL-2.0'),
  });
  await (await createBuilder({ root, logLevel: 'silent' })).buildApp();
  const notices = readFileSync(join(root, 'dist/ThirdPartyNotices.txt'), 'utf8');
  expect(notices.match(/^\S+(?= 1\.2\.3 )/gm)).toEqual(['@in/worker', 'font', 'page', 'playwright-core', 'pyodide']);
  expect(notices.match(/^(Terms|Notice) of (worker|font|page|qs)$/gm)).toHaveLength(5);
  expect(notices).not.toContain(root);
});

test.for([
  ['pyodide/package.json', /Mozilla Public License Version 2\.0[^]*PSF LICENSE AGREEMENT[^]*Julian/],
  ['onnxruntime-web/dist/ort-wasm-simd-threaded.wasm?url', /Microsoft Corporation[^]*THIRD PARTY SOFTWARE NOTICES/],
  ['@huggingface/transformers/dist/transformers.web.js', /@huggingface\/jinja \d[^]*@huggingface\/tokenizers \d/],
  ['openai/internal/qs/stringify.mjs', /--- src\/internal\/qs\/LICENSE\.md\n\nBSD 3-Clause/],
  ['@litert-lm/core/dist/index.js', /has no licence file[^]*Apache License/],
] as const)('%s comes with the terms of all that it holds', ([file, terms]) => {
  expect(noticesFor([installed(file)])).toMatch(terms);
});

test.for([
  ['GPL-3.0-only', 'its licence (GPL-3.0-only) is not among'],
  ['(MIT AND GPL-3.0-only)', 'is not among'],
  [undefined, 'its licence (none)'],
  ['ISC', 'has no licence file. Add ISC.txt'],
])('a package under %s with no text stops the build', async ([licence, message]) => {
  const root = await createScratch(library('odd', licence));
  expect(() => noticesFor([join(root, 'node_modules/odd/index.js')])).toThrow(message);
});

test('a grammar without a notice stops the build', () => {
  expect(() => noticesFor([installed('@shikijs/langs/dist/nginx.mjs')])).toThrow('The grammar nginx is bundled');
});
