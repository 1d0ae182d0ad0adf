import { describe, expect, test } from 'vitest';
import { messageOf } from '../../../shared/errors';
import { rowsOf } from '../../testing/chat-rig';
import { ANSWER, editingTurn, STAGES } from './testing/editing-turn';
import { afterFault, STORAGE_KINDS, type Write } from './testing/faults';

const NO_SPACE = 'ENOSPC: no space left on device';

/** A disk with room for `room` writes in these places. The first one that fails leaves what it had got to. */
function fillingDisk(room: number, places: Write['place'][]) {
  const disk = {
    failed: undefined as string | undefined,
    makeRoom: () => (room = Infinity),
    intercept({ place, name, needsRoom, tears }: Write) {
      if (!needsRoom || !places.includes(place) || room-- > 0) return;
      if (!disk.failed && !name.startsWith('rename')) tears[0]?.();
      disk.failed ??= name;
      throw new Error(NO_SPACE);
    },
  };
  return disk;
}

describe.each(STORAGE_KINDS)('on storage that %s', (kind) => {
  test('a full disk at any write is reported, leaves whole edits with their journal, and passes with room', async () => {
    const rig = await editingTurn(kind);
    const empty = rig.disk();
    let room = 0;
    for (; ; room++) {
      rig.setDisk(empty);
      const disk = fillingDisk(room, ['storage']);
      const { chat, edits, done } = await rig.open(disk.intercept);
      const refusal = await rig.say('Go', chat).catch(messageOf);
      if (!disk.failed) break;
      await afterFault(disk.failed, async () => {
        expect(refusal ?? chat.status.storageProblem).toBe(`This chat could not be saved: ${NO_SPACE}`);
        expect(rig.files()).toEqual(STAGES[done.edits]);
        expect(await edits.journal.list()).toHaveLength(done.edits);
        const refused = (await rowsOf(chat)).filter((row) => row.kind === 'tool' && row.state === 'failed');
        expect(refused).toHaveLength(refusal ? 0 : 2 - done.edits);
        for (const { summary } of refused) expect(summary).toContain(NO_SPACE);

        disk.makeRoom();
        await rig.say('Go on', chat);
        expect(chat.status.storageProblem).toBeUndefined();
        expect(rig.files()).toEqual(STAGES[2]);
        const rows = await rowsOf(chat);
        expect(rows.at(-1)).toMatchObject({ answer: ANSWER });

        const next = await rig.open();
        expect(await rowsOf(next.chat)).toEqual(rows);
        expect(await next.edits.journal.list()).toHaveLength(2);
      });
    }
    expect(room).toBeGreaterThan(12);
    expect(rig.server.rejections).toEqual([]);
  });
});

test('a rollback that finds no room refuses further edits, loses no file, and ends once there is room', async () => {
  const rig = await editingTurn('appends');
  const empty = rig.disk();
  let room = 0;
  for (; ; room++) {
    rig.setDisk(empty);
    const disk = fillingDisk(room, ['workspace']);
    const { chat, edits, done } = await rig.open(disk.intercept);
    await rig.say('Go', chat);
    if (!disk.failed) break;
    await afterFault(disk.failed, async () => {
      expect(JSON.stringify(await rowsOf(chat))).toContain(NO_SPACE);
      expect(JSON.stringify(rig.files())).toContain('moving\\n');

      disk.makeRoom();
      await edits.recover();
      expect(rig.files()).toEqual(STAGES[done.edits]);
      expect(await edits.journal.list()).toHaveLength(done.edits);
    });
  }
  expect(room).toBe(5);
});

test('Retry saves what a full disk held back, and frees the chat for other windows', async () => {
  const rig = await editingTurn('appends');
  const disk = fillingDisk(1, ['storage']);
  const { chat } = await rig.open(disk.intercept);
  await rig.say('Go', chat);
  await chat.recover();
  expect(chat.status.storageProblem).toContain(NO_SPACE);

  disk.makeRoom();
  await chat.recover();
  expect(chat.status.storageProblem).toBeUndefined();
  const other = await rig.open();
  expect(await rowsOf(other.chat)).toEqual(await rowsOf(chat));
  await other.chat.rename('Mine now');
});

test('an interrupted turn that a full disk keeps from being closed says so, until Retry succeeds', async () => {
  const rig = await editingTurn('appends');
  rig.chat.log.append({ type: 'turn-started' });
  await rig.chat.log.flush();
  const disk = fillingDisk(0, ['storage']);
  const { chat } = await rig.open(disk.intercept);
  await chat.recover();
  expect(chat.status.storageProblem).toContain(NO_SPACE);

  disk.makeRoom();
  await chat.recover();
  expect(chat.status.storageProblem).toBeUndefined();
  expect(await rowsOf(chat)).toMatchObject([{ notice: { title: 'Interrupted turn' } }]);
});
