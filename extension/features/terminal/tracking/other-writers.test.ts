import { expect, test } from 'vitest';
import { change, TEST_CHAT } from '../../../core/edits/testing/edits';
import { trackingRig } from './testing/rig';

test('what the user does in the editor meanwhile is not the command’s, and outlasts a rewind', async () => {
  const rig = await trackingRig({ saved: 'old', 'dir/a': 'a', gone: 'g', built: 'old' });
  const { disk, shell } = rig;
  const end = await rig.begin();
  await disk.inEditor('saved', () => disk.put('saved', 'mine'));
  await disk.inEditor('made', () => disk.put('made', 'mine'));
  await disk.inEditor('gone', () => shell('rm gone'));
  await disk.inEditor('dir', () => disk.inEditor('renamed', () => shell('mv dir renamed')));
  await shell('echo new > built');
  expect((await end()).note).toMatch(/: changed "built"\.$/);
  expect(await rig.plan()).toMatchObject({ going: [{ path: 'built' }], staying: [] });
  await rig.rewind();
  expect(await rig.snapshot()).toEqual({ saved: 'mine', made: 'mine', 'renamed/a': 'a', built: 'old' });
});

test('a file that both changed stays through Revert and Rewind, and goes back when the user names it', async () => {
  const rig = await trackingRig({ a: 'old' });
  const end = await rig.begin();
  await rig.disk.inEditor('a', () => rig.disk.put('a', 'mine'));
  await rig.shell('printf " formatted" >> a');
  const { changeId: id } = await end();
  await expect(rig.rpc.request('changes/undo', { id })).rejects.toThrow('a was also saved in the editor');
  expect(await rig.rewind()).toEqual([expect.stringMatching(/^a was also saved in the editor.*Undo file/)]);
  expect(await rig.disk.text('a')).toBe('mine formatted');
  await rig.rpc.request('changes/undo-file', { chatId: rig.chatId, uri: rig.disk.uriOf('a') });
  expect(await rig.disk.text('a')).toBe('old');
});

test('another chat’s edits are not the command’s, from whichever window', async () => {
  const rig = await trackingRig({ a: 'old', both: 'old' });
  const otherWindow = await rig.openWindow();
  const end = await rig.begin();
  await change(rig.edits, { a: 'theirs', both: 'theirs' });
  await change(otherWindow.edits, { 'new/b': 'theirs' });
  await rig.shell('printf + >> both; touch own');
  await end();
  expect(await rig.rewind()).toEqual([expect.stringMatching(/^both was also changed by a chat/)]);
  expect(await rig.snapshot()).toEqual({ a: 'theirs', both: 'theirs+', 'new/b': 'theirs' });
});

test.each(['first', 'last'])(
  'a rewind spares what changed beside another chat’s command, which ends %s',
  async (order) => {
    const rig = await trackingRig({ a: 'old', b: 'old' });
    const end = await rig.begin();
    await rig.shell('printf own > a; sleep 0.2');
    const endOther = await rig.begin({ chatId: TEST_CHAT });
    await rig.shell('printf theirs > b');
    for (const ending of order === 'first' ? [endOther, end] : [end, endOther]) await ending();
    expect(await rig.rewind()).toEqual([expect.stringMatching(/^b changed while another chat’s command ran too/)]);
    expect(await rig.snapshot()).toEqual({ a: 'old', b: 'theirs' });
  },
);

test('a file that the user saves on top of the command’s change is listed, and stays', async () => {
  const rig = await trackingRig({ a: 'old' });
  const end = await rig.begin();
  await rig.shell('printf formatted > a');
  await rig.disk.inEditor('a', () => rig.disk.put('a', 'formatted, and mine'));
  await end();
  expect(await rig.rewind()).toEqual([expect.stringMatching(/^a was also saved in the editor/)]);
  expect(await rig.disk.text('a')).toBe('formatted, and mine');
});
