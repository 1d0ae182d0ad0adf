import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Failure } from '../../../core/failure';
import type { Question, SuggestedDocument } from '../parts';
import { EditHistory } from './history';
import type { LineEdit } from './line-edit';
import { PAUSE_MS, Predictor } from './predictor';
import { change, replacing } from './testing/changes';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pause = () => vi.advanceTimersByTimeAsync(PAUSE_MS);
const NEXT = { line: 5, removed: ['use(size);'], added: ['use(sizes);'] };
const KEY = ['-----BEGIN PRIVATE KEY-----', 'hunter2/'.repeat(8), 'hunter2=', '-----END PRIVATE KEY-----'];

function rig(text = 'let size\n\n\n\n\nuse(size);') {
  const history = new EditHistory<string>();
  const cursor = { source: 'a.ts', line: 0 };
  const asked: (Question & { signal: AbortSignal })[] = [];
  const shown: LineEdit[] = [];
  const model = { reply: async () => replacing('use(size);', 'use(sizes);'), isCompleting: false };
  const parts = {
    clear: async ({ uri }: SuggestedDocument) => (uri === '.env' ? { refusal: 'It may hold secrets.' } : { path: uri }),
    async ask(question: Question, signal: AbortSignal) {
      asked.push({ ...question, signal });
      return { text: await model.reply(), isCut: false };
    },
    isCompleting: () => model.isCompleting,
  };
  const predictor = new Predictor(parts, history, {
    cursor: () => cursor,
    describe: (uri) => ({ uri, languageId: 'typescript', opening: '' }),
    show: (edit) => shown.push(edit),
  });
  function open(source: string, content: string): void {
    history.follow((cursor.source = source), content);
  }
  function type(typed: string): void {
    const { length } = history.lines[cursor.line]!;
    history.record([change(cursor.line, length, cursor.line, length, typed)]);
    predictor.afterEdit();
  }
  open('a.ts', text);
  return { predictor, history, cursor, asked, shown, model, open, type };
}

describe('Predictor', () => {
  it('asks once for 40 characters typed at 20 words a minute', async () => {
    const { asked, shown, type } = rig();
    for (const key of 's'.repeat(40)) {
      type(key);
      await vi.advanceTimersByTimeAsync(600);
    }
    await vi.runAllTimersAsync();
    expect(asked).toHaveLength(1);
    expect(asked[0]!.prompt).toContain(`a.ts, line 1:\n-let size\n+let size${'s'.repeat(40)}\n`);
    expect(shown).toEqual([NEXT]);
  });

  it('waits while a completion is under way, but not for ever', async () => {
    const { asked, model, type } = rig();
    model.isCompleting = true;
    type('s');
    await vi.runAllTimersAsync();
    type('s');
    await pause();
    expect(asked).toEqual([]);
    model.isCompleting = false;
    await pause();
    expect(asked).toHaveLength(1);
  });

  it('asks nothing after an edit away from the cursor', async () => {
    const { asked, history, predictor } = rig();
    history.record([change(5, 0, 5, 0, '  ')]);
    predictor.afterEdit();
    await pause();
    expect(asked).toEqual([]);
  });

  it('cancels a request when typing goes on, and drops its reply', async () => {
    const { asked, shown, model, type, predictor } = rig();
    const { reply } = model;
    model.reply = () => (type('s'), reply());
    expect(await predictor.predict(true)).toEqual({ reason: 'The text or the editor changed before the reply came.' });
    expect(asked[0]!.signal.aborted).toBe(true);
    expect(shown).toEqual([]);
  });

  it('drops a reply once the cursor has moved on', async () => {
    const { asked, shown, model, type, cursor } = rig();
    const { reply } = model;
    model.reply = () => ((cursor.line = 3), reply());
    type('s');
    await pause();
    expect([asked.length, shown.length]).toEqual([1, 0]);
  });

  it('offers a dismissed edit again only when asked', async () => {
    const { shown, type, predictor } = rig();
    predictor.dismiss(NEXT);
    type('s');
    await pause();
    expect(shown).toEqual([]);
    await predictor.predict(true);
    expect(shown).toEqual([NEXT]);
  });

  it('does not offer to undo what was typed', async () => {
    const { model, type, predictor } = rig();
    type('s');
    model.reply = async () => replacing('let sizes', 'let size');
    expect(await predictor.predict(true)).toEqual({ reason: 'The edit would only undo a recent one.' });
  });

  it('sends neither a secret file, nor its edits, nor a secret that was removed', async () => {
    const { asked, open, type, predictor, history } = rig();
    type('s');
    open('.env', 'TOKEN=');
    type('hunter2');
    expect(await predictor.predict(true)).toEqual({ reason: 'It may hold secrets.' });
    expect(asked).toEqual([]);
    open('b.ts', '-----BEGIN PRIVATE KEY-----\nhunter3\ncode');
    history.record([change(0, 0, 2, 0, '')]);
    await predictor.predict(true);
    expect(asked[0]!.prompt).toContain('+let sizes');
    expect(asked[0]!.prompt).not.toMatch(/hunter|\.env/);
  });

  it('sends nothing beside a private key, however far down the file that is', async () => {
    const { asked, cursor, predictor } = rig(`${'// above\n'.repeat(400)}${KEY.join('\n')}\nuse(key);`);
    cursor.line = 400 + KEY.length;
    expect(await predictor.predict(true)).toEqual({ reason: 'The text may hold secrets.' });
    expect(asked).toEqual([]);
  });

  it.each([
    ['a key that was pasted', '', change(0, 0, 0, 0, KEY.join('\n'))],
    ['the end of a key', KEY.join('\n'), change(2, 0, 3, 25, '')],
    ['a line from within a key', KEY.join('\n'), change(1, 0, 2, 0, '')],
    ['a token that was taken out', 'use("ghp_hunter2hunter2hunter2")', change(0, 4, 0, 31, 'token')],
  ])('keeps %s out of the recent edits', async (_, text, edit) => {
    const { asked, history, open, predictor } = rig(text);
    history.record([edit]);
    open('b.ts', 'code');
    await predictor.predict(true);
    expect(asked[0]!.prompt).not.toContain('hunter');
  });

  it('gives a failure’s cause as the reason', async () => {
    const { model, predictor } = rig();
    model.reply = () => Promise.reject(new Failure('Cannot reach it.', { detail: 'let size' }));
    expect(await predictor.predict(true)).toEqual({ reason: 'Cannot reach it.' });
  });

  it('tells of a failure without its text', async () => {
    const { model, predictor } = rig();
    model.reply = () => Promise.reject(new Error('Bad prompt: let size'));
    expect(await predictor.predict(true)).toEqual({ reason: expect.not.stringContaining('let size') });
  });

  it.each([
    [10, 'lines 24961 to 25081'],
    [200, 'lines 24995 to 25013'],
  ])('sends a bounded part of 50,000 lines of %i characters', async (width, range) => {
    const { asked, cursor, type } = rig(`${'x'.repeat(width)}\n`.repeat(50_000));
    for (cursor.line = 24_991; cursor.line <= 25_000; cursor.line++) type('y');
    cursor.line--;
    await pause();
    expect(asked[0]!.prompt).toContain(range);
    expect(asked[0]!.prompt.length).toBeLessThan(6500);
  });

  it('sends nothing from a minified line', async () => {
    const { predictor } = rig('x'.repeat(100_000));
    expect(await predictor.predict(true)).toEqual({ reason: 'The cursor’s line is too long.' });
  });
});
