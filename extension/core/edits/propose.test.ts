import { expect, test } from 'vitest';
import { proposalRig, TWENTY_LINES } from './testing/proposal-rig';

const both = TWENTY_LINES.replace('line 2\n', 'second\n').replace('line 18\n', 'eighteenth\n');
const files = { 'a.txt': TWENTY_LINES, 'b.txt': 'b\n', 'c.txt': 'c\n' };

test('only the accepted files and hunks are applied, and the model and the card are told which', async () => {
  const rig = await proposalRig(files, { 'a.txt': both, 'b.txt': null, 'c.txt': 'C\n' });
  const review = { proposal: await rig.proposal(), rejectedFiles: [1], rejectedHunks: [{ file: 0, hunk: 0 }] };
  const result = await rig.decide({ allowed: true, review, reason: 'Keep b.' });

  expect(await rig.texts()).toEqual([TWENTY_LINES.replace('line 18\n', 'eighteenth\n'), 'b\n', 'C\n']);
  expect(result).toMatch(/rejected the parts from old line 1\b[^]*not done: Delete b\.txt[^]*Keep b\./);
  expect(await rig.call()).toMatchObject({ summary: '2 of 3 applied', card: { data: { fileCount: 2, added: 2 } } });
});

test('an amendment shows on the card that waits, and is applied with the line endings of the file', async () => {
  const rig = await proposalRig({ 'a.txt': 'a\r\n' }, { 'a.txt': 'b\r\n' });
  await rig.chat.approvals.amend(rig.row, 0, 'mine\ntoo\n');
  expect(await rig.call()).toMatchObject({ state: 'waiting', card: { data: { added: 2 } } });
  expect(await rig.decide({ allowed: true })).toContain('The user rewrote your proposal.');
  expect(await rig.texts()).toEqual(['mine\r\ntoo\r\n']);
});

test('a review of an older proposal applies nothing', async () => {
  const rig = await proposalRig(files, { 'b.txt': 'B\n', 'c.txt': null });
  const review = { proposal: await rig.proposal(), rejectedFiles: [], rejectedHunks: [] };
  await expect(rig.chat.approvals.amend(rig.row, 1, 'x')).rejects.toThrow('cannot be changed by hand');
  await rig.chat.approvals.amend(rig.row, 0, 'mine\n');
  expect(await rig.decide({ allowed: true, review })).toContain('changed while it was being reviewed');
  expect(await rig.texts()).toEqual(Object.values(files));
});

test('a request to revise changes nothing, and gives the model the comment', async () => {
  const rig = await proposalRig(files, { 'b.txt': 'B\n' });
  expect(await rig.decide({ allowed: false, revises: true, reason: 'Use lower case.' })).toContain('Use lower case.');
  expect(await rig.call()).toMatchObject({ state: 'denied', summary: 'Revise: Use lower case.' });
  expect(await rig.texts()).toEqual(Object.values(files));
});

test('an attendant may amend before a decision or hold it up, and hears of the end', async () => {
  const rig = await proposalRig({ 'a.txt': 'a\n' }, { 'a.txt': 'b\n' });
  const seen: string[] = [];
  rig.chat.approvals.attend(rig.row, {
    async beforeDecision(_, amend) {
      if (seen.push('asked') === 1) throw new Error('Not yet.');
      await amend(0, 'mine\n');
    },
    onEnded: () => seen.push('ended'),
  });
  await expect(rig.decide({ allowed: true })).rejects.toThrow('Not yet.');
  await rig.decide({ allowed: true });
  expect(await rig.texts()).toEqual(['mine\n']);
  expect(seen).toEqual(['asked', 'asked', 'ended']);
});
