import { expect, test, vi } from 'vitest';
import { proposalRig } from '../../core/edits/testing/proposal-rig';
import { findWaiting, WaitingProposal } from './waiting-proposal';

async function typed(text: string) {
  const rig = await proposalRig({ 'a.txt': 'a\n' }, { 'a.txt': 'b\n' });
  const onEnded = vi.fn();
  const editor = new WaitingProposal(rig.chat, rig.row, onEnded);
  editor.open(0, 'b\n');
  editor.type(0, text);
  return { ...rig, editor, onEnded };
}

test('text that the card does not show yet is applied', async () => {
  const rig = await typed('mine\n');
  const proposal = await rig.proposal();
  expect(await findWaiting(rig.chat, proposal)).toBe(rig.row);
  await rig.decide({ allowed: true });
  expect(await rig.texts()).toEqual(['mine\n']);
  expect(await findWaiting(rig.chat, proposal)).toBeUndefined();
});

test('a review that has not seen the text is held up, and the call goes on waiting', async () => {
  const rig = await typed('mine\n');
  const review = async () => ({ proposal: await rig.proposal(), rejectedFiles: [], rejectedHunks: [] });
  await expect(rig.decide({ allowed: true, review: await review() })).rejects.toThrow('changed in the editor');
  await rig.decide({ allowed: true, review: await review() });
  expect(await rig.texts()).toEqual(['mine\n']);
});

test('text that cannot be written holds up Allow but not Deny', async () => {
  const rig = await typed('x'.repeat(9 * 1024 * 1024));
  await expect(rig.decide({ allowed: true })).rejects.toThrow('over the limit');
  await rig.decide({ allowed: false });
  expect(await rig.texts()).toEqual(['a\n']);
});

test('Stop ends it, and the card keeps what was sent', async () => {
  const rig = await typed('mine\ntoo\n');
  await rig.editor.send();
  rig.chat.stop();
  await rig.chat.settled();
  expect(rig.onEnded).toHaveBeenCalledOnce();
  expect(await rig.call()).toMatchObject({ state: 'cancelled', card: { data: { added: 2 } } });
});

test('an answer from outside the dialog keeps its choices, and waits when they are older than the text', async () => {
  const rig = await proposalRig({ 'a.txt': 'a\n', 'b.txt': 'a\n' }, { 'a.txt': 'b\n', 'b.txt': 'b\n' });
  const rejectSecond = async () =>
    rig.chat.approvals.draft(rig.row, {
      review: { proposal: await rig.proposal(), rejectedFiles: [1], rejectedHunks: [] },
    });
  await rejectSecond();
  const editor = new WaitingProposal(rig.chat, rig.row, () => {});
  editor.open(0, 'b\n');
  editor.type(0, 'mine\n');
  await expect(rig.decide({ allowed: true })).rejects.toThrow('Check it in Review');
  await rejectSecond();
  await rig.decide({ allowed: true });
  expect(await rig.texts()).toEqual(['mine\n', 'a\n']);
});
