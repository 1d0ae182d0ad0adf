import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from './lib/paths.mjs';
import { createScratch } from './testing/scratch';

// An empty PATH keeps a wrongly accepted input from installing or opening anything.
async function start(args: string[], nodeVersion = process.versions.node) {
  const folder = await createScratch({
    'notes.txt': '',
    'version.cjs': `Object.defineProperty(process.versions, 'node', { value: '${nodeVersion}' });`,
  });
  const command = ['--require', join(folder, 'version.cjs'), join(root, 'scripts/run.mjs'), 'start', ...args];
  const { status, stderr } = spawnSync(process.execPath, command, { env: { INIT_CWD: folder, PATH: '' } });
  expect(status).toBe(1);
  return stderr.toString().replace(join(folder, '/'), 'HERE/').trim();
}

test.each([
  [['missing'], 'The folder HERE/missing does not exist.'],
  [['notes.txt'], 'HERE/notes.txt is not a folder.'],
  [['notes.txt/inner'], 'The folder HERE/notes.txt/inner does not exist.'],
  [['a', 'b'], 'Usage: npm start [-- FOLDER]'],
])('npm start -- %j is refused in one line', async (args, message) => {
  expect(await start(args)).toBe(message);
});

test.each(['18.20.0', '20.18.3', '22.11.0'])('Node %s is refused before anything is installed', async (version) => {
  expect(await start([], version)).toMatch(/^Outrigger needs Node\.js 20\.19\+/);
});
