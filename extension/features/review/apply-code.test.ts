import { expect, test } from 'vitest';
import { editsOn } from '../../core/edits/testing/edits';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { chatRig, rowsOf } from '../../testing/chat-rig';
import { applyCode } from './apply-code';

async function setUp(files: Record<string, string> = { 'a.ts': 'let a;\nlet b;\n' }, folders?: string[]) {
  const disk = await diskWorkspace(files, { folders });
  const { edits } = editsOn(disk.workspace);
  const permissions = { standingOf: async () => ({ mode: 'auto' as const }), remember: async () => {} };
  const { chat, server } = await chatRig({ services: { permissions } });
  const selection = { start: { line: 1, character: 0 }, end: { line: 1, character: 6 } };
  const apply = (path?: string, active?: string) =>
    applyCode(chat, edits, { code: 'run();', path }, active ? { uri: disk.uriOf(active), selection } : undefined);
  async function allow(row: number) {
    await expect.poll(async () => (await rowsOf(chat))[row]).toMatchObject({ state: 'waiting', byUser: true });
    await chat.approvals.decide(row, { allowed: true });
    await chat.settled();
  }
  return { disk, chat, server, apply, allow };
}

test('a block asks even under Auto, goes to the file that it names or the active one, and asks no model', async () => {
  const { disk, server, apply, allow } = await setUp();
  await allow(await apply('src/new.ts', 'a.ts'));
  await allow(await apply(undefined, 'a.ts'));
  expect([await disk.text('src/new.ts'), await disk.text('a.ts')]).toEqual(['run();\n', 'let a;\nrun();\n']);
  expect(server.requests).toEqual([]);
});

test('with several folders, a plain path is in that of the active file', async () => {
  const { disk, apply, allow } = await setUp({ 'two/a.ts': '' }, ['one', 'two']);
  await allow(await apply('b.ts', 'two/a.ts'));
  expect(await disk.text('two/b.ts')).toBe('run();\n');
});

test('each obstacle is named', async () => {
  const { disk, chat, apply } = await setUp();
  await expect(apply()).rejects.toThrow('names no file');
  await expect(apply(undefined, '../other.ts')).rejects.toThrow('not in the workspace');
  await expect(apply('../other.ts')).rejects.toThrow('outside the workspace');
  await expect(apply('a.ts')).rejects.toThrow('not clear where');
  await chat.settled();
  await apply('b.ts');
  await expect(apply('c.ts')).rejects.toThrow('still working');
  disk.workspace.isTrusted = () => false;
  await expect(apply('c.ts')).rejects.toThrow('trusted workspace');
});
