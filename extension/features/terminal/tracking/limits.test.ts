import { expect, test, vi } from 'vitest';
import { trackingRig } from './testing/rig';

test('the smallest files get the room for copies', async () => {
  const rig = await trackingRig({ small: 'a', large: 'x'.repeat(50) }, { copyBytes: 40 });
  await rig.run('rm small large');
  expect(await rig.rewind()).toEqual(['large was deleted by a command, and is beyond the limit on copies']);
  expect(await rig.snapshot()).toEqual({ small: 'a' });
});

test('out-of-date copies make room, however often a file changes', async () => {
  const rig = await trackingRig({ a: '0'.repeat(20) }, { copyBytes: 40 });
  for (let round = 1; round < 9; round++) await rig.run(`printf ${String(round).repeat(20)} > a`);
  expect(await rig.rewind()).toEqual([]);
  expect(await rig.disk.text('a')).toBe('0'.repeat(20));
});

test('a full record holds what existed before, and counts what it does not list', async () => {
  const rig = await trackingRig({ y: 'y', z: 'z' }, { recordFiles: 2 });
  const { note } = await rig.run('rm y z; touch $(seq 510)');
  expect(note).toMatch(/and 492 more\.$/);
  const staying = await rig.rewind();
  expect([staying.length, staying[0]]).toEqual([
    501,
    '“Run it”: 10 more files cannot be restored, and are not listed.',
  ]);
  expect(await rig.snapshot()).toMatchObject({ y: 'y', z: 'z' });
});

test('a workspace beyond the limit says so, and nothing that was not seen passes for new', async () => {
  const rig = await trackingRig({ top: 't', 'deep/a': 'a', 'deep/b': 'b', 'deep/c': 'c' }, { entries: 4 });
  const { note } = await rig.run('rm top deep/a');
  expect(note).toMatch(/: deleted "top"\. The workspace is too large/);
  expect(await rig.rewind()).toEqual([expect.stringMatching(/^“Run it”: The workspace is too large/)]);
  expect(await rig.snapshot()).toEqual({ top: 't', 'deep/b': 'b', 'deep/c': 'c' });
});

test('a new folder beyond the limit is listed, and stays', async () => {
  const rig = await trackingRig({}, { entries: 4 });
  await rig.run('mkdir many; cd many; touch 1 2 3 4 5');
  expect(await rig.rewind()).toEqual(['many/ was changed by a command, and is too large or could not be read']);
});

test('a failure before the command is recorded and told, and the next command is tracked again', async () => {
  const rig = await trackingRig({ a: 'a' });
  vi.stubEnv('TMPDIR', rig.disk.pathOf('missing'));
  const { note } = await rig.run('printf b > a').finally(() => vi.unstubAllEnvs());
  expect(note).toMatch(/^What it changed could not be recorded\. ENOENT/);
  await rig.run('printf c > a');
  expect(await rig.rewind()).toEqual([`“Run it”: ${note}`]);
  expect(await rig.disk.text('a')).toBe('b');
});

test('when the journal cannot be written either, the user is told directly', async () => {
  const rig = await trackingRig();
  const report = vi.spyOn(rig.edits, 'report');
  const end = await rig.begin();
  await rig.shell('touch a');
  vi.spyOn(rig.rig.storage, 'write').mockRejectedValue(new Error('The disk is full.'));
  expect(await end()).toEqual({ note: 'What it changed could not be recorded. The disk is full.' });
  expect(report.mock.calls).toEqual([['“Run it”: What it changed could not be recorded. The disk is full.']]);
});

test('Stop before the command starts rejects, and leaves no trace', async () => {
  const rig = await trackingRig({ a: 'a' });
  const stop = new AbortController();
  const beginning = rig.tracker.begin({ chatId: rig.chatId, row: 9, title: 'Run it' }, stop.signal);
  stop.abort(new Error('Stopped'));
  await expect(beginning).rejects.toThrow('Stopped');
  expect(await rig.edits.changeMadeBy(rig.chatId, 9)).toBeUndefined();
});

test('a command that a crash cut off is listed once, and nothing done since is charged to it', async () => {
  const rig = await trackingRig({ a: 'a' });
  await rig.begin();
  await rig.shell('printf b > a');
  const { edits } = await rig.openWindow();
  const record = await edits.changeMadeBy(rig.chatId, rig.row + 1);
  expect(await edits.changeMadeBy(rig.chatId, rig.row + 1)).toEqual(record);
  expect(await rig.plan()).toMatchObject({
    going: [],
    staying: [{ path: '“Run it”:', reason: 'The window closed while it ran, so what it changed was not recorded.' }],
  });
});
