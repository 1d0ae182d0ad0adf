import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { NewEvent } from '../../../shared/events';
import { tempStorage } from '../../testing/temp-storage';
import { Conversation } from '../agent/conversation';
import { readPrompts, readRows } from '../chat/read-rows';
import { ChatLog } from './chat-log';
import { SEGMENT_BYTES } from './segment-store';
import type { Storage } from './storage';

const user = (row: number, text: string): NewEvent => ({ type: 'user', row, text, attachments: [] });
const words = (row: number, text: string): NewEvent => ({ type: 'reply-text', row, channel: 'answer', text });
const texts = async (log: ChatLog) =>
  (await readRows(log, 0, log.state.rowCount)).map((row) => (row.kind === 'user' ? row.text : row.kind));

/** Counts what goes through a storage. Without `append` it is the Web Worker host's. */
function watch(inner: Storage, canAppend = true) {
  const reads: string[] = [];
  const writes: number[] = [];
  const storage: Storage = {
    ...inner,
    read: (path) => (reads.push(path), inner.read(path)),
    write: (path, bytes) => (path.endsWith('.jsonl') && writes.push(bytes.length), inner.write(path, bytes)),
    append: canAppend ? (path, bytes) => (writes.push(bytes.length), inner.append!(path, bytes)) : undefined,
  };
  return { storage, writes, segmentReads: () => reads.splice(0).filter((path) => path.endsWith('.jsonl')).length };
}

async function longChat(storage: Storage, rows: number) {
  const log = await ChatLog.open(storage, 'c');
  log.append({ type: 'selected', selection: { model: 'm' } });
  for (let row = 0; row < rows; row++) log.append(user(row, `${row} ${'x'.repeat(4000)}`));
  await log.flush();
  return log;
}

const segmentsIn = (root: string) =>
  readdirSync(join(root, 'chats/c'))
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(root, 'chats/c', name));

describe.each([true, false])('where append is %s', (canAppend) => {
  test('any page of a reopened chat holds what was written, wherever the segments end', async () => {
    const piece = fc.record({ length: fc.integer({ min: 1, max: 40_000 }), flush: fc.boolean() });
    const turns = fc.array(fc.array(piece, { minLength: 1, maxLength: 8 }), { minLength: 1, maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(turns, fc.nat(), async (replies, at) => {
        const { storage } = watch(tempStorage().storage, canAppend);
        const log = await ChatLog.open(storage, 'c');
        const expected = [];
        for (const pieces of replies) {
          const row = expected.length + 1;
          let answer = '';
          log.append(user(row - 1, `Ask ${row}`));
          for (const { length, flush } of pieces) {
            const text = `${'é'.repeat(length % 16_000)}${'\n'.repeat(length > 30_000 ? length : 0)}${length}`;
            answer += text;
            log.append(words(row, text));
            if (flush) await log.flush();
          }
          log.append({ type: 'reply-ended', row, outcome: 'complete' });
          expected.push({ text: `Ask ${row}` }, { answer, state: 'complete' });
        }
        const start = at % expected.length;
        expect(await readRows(log, start, start + 1)).toMatchObject([expected[start]]);
        await log.flush();
        const reopened = await ChatLog.open(storage, 'c');
        expect(reopened.state).toEqual(log.state);
        expect(await readRows(reopened, start, start + 1)).toMatchObject([expected[start]]);
        expect(await readRows(reopened, 0, expected.length)).toMatchObject(expected);
      }),
      { seed: 7, numRuns: 15 },
    );
  });

  test('no write grows with the chat', async () => {
    const { storage, writes } = watch(tempStorage().storage, canAppend);
    const log = await longChat(storage, 300);
    log.append(user(300, 'One more'));
    await log.flush();
    expect(Math.max(...writes)).toBeLessThan(SEGMENT_BYTES + 5000);
    expect(writes.at(-1)).toBeLessThan(canAppend ? 100 : SEGMENT_BYTES);
  });

  test('a torn last line loses only itself, and its bytes stay in the file', async () => {
    const { root, storage: disk } = tempStorage();
    const { storage } = watch(disk, canAppend);
    const log = await ChatLog.open(storage, 'c');
    log.append(user(0, 'Kept'));
    log.append(user(1, 'Torn'));
    await log.flush();
    const [segment] = segmentsIn(root) as [string];
    truncateSync(segment, statSync(segment).size - 10);
    const torn = readFileSync(segment, 'utf8');

    const reopened = await ChatLog.open(storage, 'c');
    reopened.append(user(reopened.state.rowCount, 'After'));
    await reopened.flush();
    expect(await texts(await ChatLog.open(storage, 'c'))).toEqual(['Kept', 'After']);
    expect(readFileSync(segment, 'utf8').startsWith(torn)).toBe(true);
  });
});

test('opening reads the last segment, a page its own, and a request those after the checkpoint', async () => {
  const { root, storage: disk } = tempStorage();
  const written = await longChat(disk, 600);
  written.append({ type: 'checkpoint', row: 600, summary: 'Gist', keepFrom: 560 });
  await written.flush();
  expect(segmentsIn(root).length).toBeGreaterThan(15);

  const { storage, segmentReads } = watch(disk);
  const log = await ChatLog.open(storage, 'c');
  expect(segmentReads()).toBe(1);
  expect(log.state).toMatchObject({
    rowCount: 601,
    selection: { model: 'm' },
    title: expect.stringMatching(/^0 x+…$/),
  });
  expect(await readRows(log, 200, 210)).toHaveLength(10);
  expect(segmentReads()).toBeLessThanOrEqual(2);
  const conversation = await Conversation.load(log);
  expect(conversation.sent).toHaveLength(41);
  expect(segmentReads()).toBeLessThanOrEqual(2);
});

test('a streaming answer is written about once a second, as one line', async () => {
  const { root, storage: disk } = tempStorage();
  const { storage, writes } = watch(disk);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const log = await ChatLog.open(storage, 'c');
  const flush = vi.spyOn(log, 'flush');
  for (let piece = 0; piece < 600; piece++) {
    log.append(words(0, 'word '));
    vi.advanceTimersByTime(5);
    await flush.mock.results.at(-1)?.value;
  }
  expect(writes).toHaveLength(3);
  expect(readFileSync(segmentsIn(root)[0]!, 'utf8').match(/reply-text/g)).toHaveLength(3);
});

test('large text goes to a blob, comes back exactly, and its loss is stated', async () => {
  const { root, storage } = tempStorage();
  const log = await ChatLog.open(storage, 'c');
  const text = `\uFEFF${'😀'.repeat(100_000)}`;
  log.append(user(0, text));
  await log.flush();
  expect(statSync(segmentsIn(root)[0]!).size).toBeLessThan(2000);
  expect(await readPrompts(await ChatLog.open(storage, 'c'), 10)).toEqual([text]);

  rmSync(join(root, 'chats/c/blobs'), { recursive: true });
  expect(await texts(log)).toEqual([expect.stringContaining('missing')]);
});

test('a damaged line hides one message, and a damaged first line hides none', async () => {
  const { root, storage } = tempStorage();
  const { state } = await longChat(storage, 50);
  const last = segmentsIn(root).at(-1)!;
  writeFileSync(last, readFileSync(last, 'utf8').replace('{"type":"segment"', '#').replace('"text":"40 ', '#'));

  const log = await ChatLog.open(storage, 'c');
  expect(log.state).toEqual(state);
  expect((await texts(log)).slice(39, 42).map((text) => text.slice(0, 3))).toEqual(['39 ', 'not', '41 ']);
});

test('a reply keeps its end though the server’s usage figures are nonsense', async () => {
  const { storage } = tempStorage();
  const log = await ChatLog.open(storage, 'c');
  log.append(words(0, 'Whole'));
  log.append({ type: 'reply-ended', row: 0, outcome: 'complete', usage: { inputTokens: Number.NaN } });
  await log.flush();
  expect(await readRows(await ChatLog.open(storage, 'c'), 0, 1)).toMatchObject([{ state: 'complete' }]);
});

test('a failed write is reported, and what it held goes with the next one, once', async () => {
  const { storage: disk } = tempStorage();
  let isFull = false;
  const append: Storage['append'] = async (path, bytes) => {
    await disk.append!(path, isFull ? bytes.subarray(0, -20) : bytes);
    if (isFull) throw new Error('No space left.');
  };
  const log = await ChatLog.open({ ...disk, append }, 'c');
  log.append(user(0, 'One'));
  await log.flush();
  isFull = true;
  log.append(words(1, 'Two '));
  log.append(user(2, 'Three'));
  await expect(log.flush()).rejects.toThrow('No space left.');
  expect(log.problem).toBe('No space left.');
  expect(await texts(log)).toEqual(['One', 'reply', 'Three']);

  isFull = false;
  await log.flush();
  expect(log.problem).toBeUndefined();
  expect(await readRows(await ChatLog.open(disk, 'c'), 1, 3)).toMatchObject([{ answer: 'Two ' }, { text: 'Three' }]);
});
