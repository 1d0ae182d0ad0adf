import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { chatRig, rowsOf, tool, write } from '../../testing/chat-rig';
import type { ToolContext } from '../tool';
import { ANSWER, editingTurn, STAGES } from './testing/editing-turn';
import { afterFault, STORAGE_KINDS, type Write } from './testing/faults';

type Rig = Awaited<ReturnType<typeof editingTurn>>;

/** What the user had been told. */
interface Acknowledged {
  isSent: boolean;
  edits: number;
}

interface Crash extends Acknowledged {
  when: string;
  disk: ReturnType<Rig['disk']>;
}

/** A crash leaves the disk as it was at that moment, so one run yields the outcome of every crash in it. */
function watchForCrashes(rig: Rig, acknowledged: () => Acknowledged) {
  const byDisk = new Map<string, Crash>();
  function note(when: string) {
    const disk = rig.disk();
    byDisk.set(JSON.stringify(disk), { when, disk, ...acknowledged() });
    return disk;
  }
  function intercept({ name, tears }: Write) {
    const before = note(`before ${name}`);
    for (const [position, tear] of tears.entries()) {
      tear();
      note(`tear ${position + 1} in ${name}`);
      rig.setDisk(before);
    }
  }
  return { intercept, crashes: () => (note('at the end'), [...byDisk.values()]) };
}

async function crashesOfTurn(rig: Rig) {
  let isSent = false;
  const { intercept, crashes } = watchForCrashes(rig, () => ({ isSent, edits: window.done.edits }));
  const window = await rig.open(intercept);
  await window.chat.send('Go', []);
  isSent = true;
  await window.chat.settled();
  expect(window.asked).toEqual([]);
  expect(rig.files()).toEqual(STAGES[2]);
  return crashes();
}

/** Opens a window as the extension does, and checks what it finds. */
async function recoverFrom(rig: Rig, { disk, isSent, edits }: Crash) {
  rig.setDisk(disk);
  const window = await rig.open();
  await Promise.all([window.edits.recover(), window.chat.recover()]);

  const rows = await rowsOf(window.chat);
  const changes = rows.flatMap((row) => (row.kind === 'tool' && row.state === 'completed' && row.changeId) || []);
  expect(rig.files()).toEqual(STAGES[changes.length]);
  expect(changes.length).toBeGreaterThanOrEqual(edits);
  expect((await window.edits.journal.list()).map(({ id }) => id)).toEqual(changes);
  expect(await window.edits.journal.pending()).toBeUndefined();
  expect(rows[0]?.text === 'Go' || !isSent).toBe(true);
  return { ...window, rows, applied: changes.length };
}

async function continueFrom(rig: Rig, crash: Crash) {
  const { chat, rows, asked, done, applied } = await recoverFrom(rig, crash);
  const last = rows.at(-1);
  const isOver = last?.kind === 'reply' && last.answer === ANSWER && applied === 2;
  const offersContinue = last?.kind === 'notice' && last.notice.title === 'Interrupted turn';
  expect(isOver || offersContinue || !crash.isSent).toBe(true);
  if (isOver) return;

  const unfinished = rows.filter((row) => row.kind === 'tool' && row.state === 'cancelled');
  await (offersContinue ? rig.resume(chat) : rig.say('Go', chat));

  expect(rig.files()).toEqual(STAGES[2]);
  expect(done.edits).toBe(2 - applied);
  expect(asked).toHaveLength(unfinished.filter(({ tool }) => tool === 'files/change').length);
  const wasRead = rows.some((row) => row.kind === 'tool' && row.tool === 'files/read' && row.state === 'completed');
  expect(done.reads).toBe(wasRead ? 0 : 1);
  expect((await rowsOf(chat)).at(-1)).toMatchObject({ answer: ANSWER });
  // The model sees each call once, with the result that counts.
  expect(rig.messages().flatMap(({ role, content }) => (role === 'tool' ? content : []))).toEqual([
    'The text.',
    expect.stringMatching(/^(Edited|The change was applied)/),
    expect.stringMatching(/^(Edited|The change was applied)/),
  ]);
  expect(rig.server.rejections).toEqual([]);
}

describe.each(STORAGE_KINDS)('on storage that %s', (kind) => {
  test('a crash at any write of a turn leaves whole edits, loses nothing acknowledged, and can be continued', async () => {
    const rig = await editingTurn(kind);
    const crashes = await crashesOfTurn(rig);
    expect(crashes.filter(isHalfway).length).toBeGreaterThan(5);
    for (const crash of crashes) await afterFault(crash.when, () => continueFrom(rig, crash));
  });

  test('a crash at any write of the recovery is recovered from in turn', async () => {
    const rig = await editingTurn(kind);
    const crashes = await crashesOfTurn(rig);
    // With one file to go there is the most to roll back, and with none the change is kept.
    const whole = crashes.findIndex(({ disk }) => isDeepStrictEqual(disk.files, STAGES[1]));
    for (const first of crashes.slice(whole - 1, whole + 1)) {
      rig.setDisk(first.disk);
      const { intercept, crashes: later } = watchForCrashes(rig, () => ({ isSent: true, edits: first.edits }));
      const { chat, reports } = await rig.open(intercept);
      await chat.recover();
      expect(reports.join().includes('has been rolled back')).toBe(isHalfway(first));
      for (const second of later()) await afterFault(second.when, () => continueFrom(rig, second));
    }
  });
});

function isHalfway({ disk }: Crash) {
  return !STAGES.some((stage) => isDeepStrictEqual(stage, disk.files));
}

describe('Continue', () => {
  /** A chat that crashed while the first of these writes was running. */
  async function crashedWhileWriting(...paths: string[]) {
    let isRunning = false;
    const rig = await chatRig({
      services: { permissions: { standingOf: async () => ({ mode: 'auto' }), remember: async () => {} } },
    });
    const { tools } = rig.capabilities;
    const endless = (_: string, { signal }: ToolContext) => ((isRunning = true), once(signal, 'abort').then(() => ''));
    rig.capabilities.tools = [tool('files/write', 'write', endless)];
    rig.server.reply({ calls: paths.map(write) });
    rig.server.replyAlways({ text: 'Done.' });
    await rig.chat.send('Go', []);
    await eventually(() => expect(isRunning).toBe(true));
    const chat = await rig.afterCrash();
    rig.capabilities.tools = tools;

    async function decide(allowed: boolean) {
      await eventually(() => expect(chat.status.activity.kind).toBe('approval'));
      const row = (await rowsOf(chat)).findIndex((each) => each.state === 'waiting');
      await chat.approvals.decide(row, { allowed });
    }
    return { ...rig, chat, decide };
  }

  test('tells the model that a call may have taken effect, also when its repeat is denied', async () => {
    const { chat, decide, messages } = await crashedWhileWriting('a');
    await chat.resume();
    await decide(false);
    await chat.settled();
    expect(messages().at(-1)!.content).toMatch(/may or may not have taken effect.*denied/s);
  });

  test('keeps the order of the calls after a crash that recorded only the first repeat', async () => {
    const { chat, decide, written } = await crashedWhileWriting('a', 'b');
    const row = chat.log.state.rowCount;
    chat.log.append({ type: 'turn-started' });
    chat.log.append({ type: 'call', row, id: '', tool: 'files/write', arguments: '{"path":"a"}', repeats: 1 });
    await chat.log.flush();
    await chat.recover();
    await chat.resume();
    await decide(true);
    await decide(true);
    await chat.settled();
    expect(written).toEqual(['a', 'b']);
  });
});
