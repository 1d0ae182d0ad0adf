import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ChatEvent, NewEvent } from '../../../shared/events';
import { Conversation } from '../agent/conversation';
import { readRows } from '../chat/read-rows';
import { ChatLog } from './chat-log';
import { EMPTY_STATE } from './log-state';
import { formatStart, parseSegment, segmentAt } from './segments';
import type { Storage } from './storage';

const turn = (row: number, text: string): NewEvent[] => [
  { type: 'user', row, text, attachments: [] },
  { type: 'turn-started' },
  { type: 'reply-text', row: row + 1, channel: 'answer', text },
  { type: 'reply-ended', row: row + 1, outcome: 'complete', usage: { inputTokens: 9 } },
  { type: 'call', row: row + 2, id: 'a', tool: 'read', arguments: '{}' },
  { type: 'call-prepared', row: row + 2, title: text, asks: true },
  { type: 'call-decided', row: row + 2, allowed: true },
  { type: 'call-ended', row: row + 2, outcome: 'completed', content: text },
  { type: 'turn-ended' },
];

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...'\n\r\u2028\uFEFF"\\\uD83D') }),
);
const chats = fc
  .array(text, { minLength: 1, maxLength: 3 })
  .map((texts) => texts.flatMap((each, index) => turn(index * 3, each)).map((event) => ({ ...event, at: 1 })));

const linesOf = (events: ChatEvent[]) =>
  [formatStart(EMPTY_STATE), ...events.map((event) => `${JSON.stringify(event)}\n`)].map((line) => Buffer.from(line));

function storageWith(segment: Uint8Array): Storage {
  const { name } = segmentAt(1, 0);
  const files = new Map([[`chats/c/${name}`, segment]]);
  return {
    read: async (path) => files.get(path),
    write: async (path, bytes) => void files.set(path, bytes),
    list: async () => [name],
  };
}

test('a segment that ends at any byte gives the events of its whole lines', () => {
  const property = fc.property(chats, fc.nat(), (events, at) => {
    const bytes = Buffer.concat(linesOf(events));
    const length = at % (bytes.length + 1);
    const whole = bytes.subarray(0, length + 1).filter((byte) => byte === 0x0a).length;
    expect(parseSegment(bytes.subarray(0, length)).events).toEqual(events.slice(0, Math.max(whole - 1, 0)));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('damaged lines cost only themselves: the chat opens, shows the rest, and goes on', async () => {
  const noise = fc.oneof(
    fc.uint8Array(),
    fc.json().map((json) => Buffer.from(json)),
  );
  const damages = fc.array(fc.record({ line: fc.nat(), keep: fc.nat(20), noise }), { maxLength: 12, size: 'max' });
  const property = fc.asyncProperty(chats, damages, async (events, damage) => {
    const lines = linesOf(events);
    const hit = new Set(damage.map(({ line }) => line % lines.length));
    for (const { line, keep, noise: bytes } of damage) {
      const index = line % lines.length;
      lines[index] = Buffer.concat([lines[index].subarray(0, keep), bytes, Buffer.from('\n')]);
    }
    const kept = events.filter((_, index) => !hit.has(index + 1));
    expect(parseSegment(Buffer.concat(lines)).events).toEqual(kept);

    const storage = storageWith(Buffer.concat(lines));
    const damaged = await ChatLog.open(storage, 'c');
    damaged.append({ type: 'user', row: damaged.state.rowCount, text: 'After', attachments: [] });
    await damaged.flush();
    const log = await ChatLog.open(storage, 'c');
    const rows = await readRows(log, 0, log.state.rowCount);
    const textsOf = (type: string) => kept.filter((event) => event.type === type).map((event) => event.text);
    expect(rows.filter(({ kind }) => kind === 'user').map((row) => row.text)).toEqual([...textsOf('user'), 'After']);
    expect(rows.filter(({ kind }) => kind === 'reply').map((row) => row.answer)).toEqual(textsOf('reply-text'));
    expect((await Conversation.load(log)).openQuestion).toBe('After');
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
