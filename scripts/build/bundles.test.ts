import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { createBuilder } from 'vite';
import { expect, test } from 'vitest';
import { createScratch } from '../testing/scratch';
import { bundles } from './bundles.mts';

async function buildWebHost(files: Record<string, string>) {
  const root = await createScratch(files);
  const builder = await createBuilder({ ...bundles, root, configFile: false, logLevel: 'silent' });
  await builder.build(builder.environments.web!);
  return readFileSync(join(root, 'dist/web/extension.js'), 'utf8');
}

test.each(['node:fs', 'path'])('the web bundle fails to build when a library imports %s', async (name) => {
  const build = buildWebHost({
    'extension/main.web.ts': "export const activate = () => import('library');",
    'node_modules/library/package.json': '{ "name": "library" }',
    'node_modules/library/index.js': `export * from '${name}';`,
  });
  await expect(build).rejects.toThrow(`imports "${name}", which the Web Worker host does not have`);
});

test('the web bundle evaluates a dynamic import on first use, without require or window', async () => {
  const code = await buildWebHost({
    'extension/main.web.ts': "export const activate = () => import('./heavy');",
    'extension/heavy.ts': "throw new Error('evaluated');",
  });
  const exports: { activate?: () => Promise<unknown> } = {};
  runInNewContext(code, { exports });
  await expect(exports.activate!()).rejects.toThrow('evaluated');
});

test('the MCP connector builds for the web, without Ajv or the whole manifest', async () => {
  const connector = join(import.meta.dirname, '../../extension/features/mcp/connection/connector.ts');
  const code = await buildWebHost({ 'extension/main.web.ts': `export * from ${JSON.stringify(connector)};` });
  expect(code).toContain('mcp-session-id');
  expect(code).not.toMatch(/ajv|devDependencies/i);
});
