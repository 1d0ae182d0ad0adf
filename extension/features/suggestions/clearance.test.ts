import { expect, it } from 'vitest';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { clearDocument } from './clearance';

const files = {
  '.gitignore': 'local/\n*.private.ts\n',
  '.outriggerignore': 'vault/\n',
  '.env': 'A=1',
  'src/.gitignore': '!kept.private.ts',
  'src/a.ts': '',
  'vault/a.ts': '',
  '../outside.ts': '',
};

async function rig() {
  const disk = await diskWorkspace(files);
  const clear = (name: string, { opening = '', switches = {} } = {}) => {
    const uri = name.includes(':') ? name : disk.uriOf(name);
    return clearDocument(disk.workspace, switches, { uri, languageId: 'typescript', opening });
  };
  return { disk, clear };
}

it.each([
  ['src/a.ts', 'src/a.ts'],
  ['src/kept.private.ts', 'src/kept.private.ts'],
  ['untitled:Untitled-1', 'untitled'],
  ['untitled:Untitled-1.ipynb?jupyter-notebook', 'untitled'],
])('clears %s', async (name, path) => {
  expect(await (await rig()).clear(name)).toEqual({ path });
});

it.each([
  ['.env', '.env may hold secrets.'],
  ['vault/a.ts', '.outriggerignore hides vault/a.ts.'],
  ['local/deep/a.ts', 'local/deep/a.ts is ignored.'],
  ['src/a.private.ts', 'src/a.private.ts is ignored.'],
  ['.git/config', '.git/config is ignored.'],
  ['../outside.ts', 'The file is outside the workspace.'],
  ['untitled:/project/.env', 'The file is outside the workspace.'],
  ['vscode-userdata:/User/settings.json', 'The file is outside the workspace.'],
])('refuses %s', async (name, refusal) => {
  expect(await (await rig()).clear(name)).toEqual({ refusal });
});

it.each([
  ['.env', 'may hold secrets'],
  ['vault/a.ts', 'hides'],
  ['../outside.ts', 'leads outside the workspace'],
])('refuses a link to %s', async (target, refusal) => {
  const { disk, clear } = await rig();
  await disk.link('link.ts', target);
  expect(await clear('link.ts')).toEqual({ refusal: expect.stringContaining(refusal) });
});

it('refuses a private key under any name, and all of an untrusted workspace', async () => {
  const { disk, clear } = await rig();
  expect(await clear('untitled:Untitled-1', { opening: '-----BEGIN RSA PRIVATE KEY-----' })).toHaveProperty('refusal');
  disk.workspace.isTrusted = () => false;
  expect(await clear('src/a.ts')).toEqual({ refusal: 'The workspace is not trusted.' });
});

it('follows a new rule at once, and refuses what an unreadable one may cover', async () => {
  const { disk, clear } = await rig();
  expect(await clear('src/a.ts')).toHaveProperty('path');
  await disk.put('src/.ignore', 'a.ts');
  expect(await clear('src/a.ts')).toEqual({ refusal: 'src/a.ts is ignored.' });
  await disk.put('src/.ignore', new Uint8Array([0, 1, 0, 0, 255]));
  expect(await clear('src/a.ts')).toEqual({ refusal: expect.stringContaining('src/.ignore') });
});

it('clears a file in a Git worktree, whose .git is a file', async () => {
  const { disk, clear } = await rig();
  await disk.put('.git', 'gitdir: elsewhere');
  expect(await clear('src/a.ts')).toHaveProperty('path');
});

it('takes a language’s own switch before the one for all', async () => {
  const { clear } = await rig();
  expect(await clear('src/a.ts', { switches: { '*': false } })).toEqual({
    refusal: 'Suggestions are off for typescript.',
  });
  expect(await clear('src/a.ts', { switches: { '*': false, typescript: true } })).toHaveProperty('path');
  expect(await clear('src/a.ts', { switches: { typescript: false } })).toHaveProperty('refusal');
});
