import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import manifest from '../../../../package.json';
import { sleep } from '../../../core/abort';
import { Failure } from '../../../core/failure';
import type { QuietModel } from '../../../core/model';
import { EditHistory } from '../next-edit/history';
import { Predictor } from '../next-edit/predictor';
import { change } from '../next-edit/testing/changes';
import type { SuggestionParts } from '../parts';
import { completerRig } from './testing/completer-rig';

const TYPED = 'const total = prices.map((p) => p.net);;';
const { default: delayMs } = Object.assign(
  {},
  ...manifest.contributes.configuration.map(({ properties }) => properties),
)['outrigger.completion.delayMs'];

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function rigFor(answer: (signal: AbortSignal) => Promise<string>) {
  const sentAt: number[] = [];
  const model: QuietModel = {
    label: 'Small',
    async *fill() {},
    async *stream(_system, _prompt, signal) {
      sentAt.push(Date.now());
      yield { type: 'answer', text: await answer(signal) };
      yield { type: 'end', reason: 'complete', calls: [] };
    },
  };
  return Object.assign(
    completerRig(async () => model, { delayMs }),
    { sentAt },
  );
}

async function type(rig: ReturnType<typeof rigFor>, text: string, gapAfter: (index: number) => number) {
  for (let index = 0; index < text.length; index++) {
    void rig.at(`${text.slice(0, index + 1)}‸`);
    await vi.advanceTimersByTimeAsync(gapAfter(index));
  }
}

const PACES: [string, (index: number) => number][] = [
  ['100 words a minute', () => 120],
  ['60 words a minute', () => 200],
  ['40 words a minute', () => 300],
  ['25 words a minute', () => 480],
  ['an uneven pace', (index: number) => 90 + ((index * 137) % 330)],
  ['a pause after each word', (index: number) => (TYPED[index] === ' ' ? 600 : 150)],
];

it.each(PACES)('sends at most three requests for 40 characters at %s, and one after the last', async (_, gapAfter) => {
  // Nothing of this reply is typed, so none is saved by reuse.
  const rig = rigFor(async () => '#');
  const startedAt = Date.now();
  expect(TYPED).toHaveLength(40);
  await type(rig, TYPED, gapAfter);
  const lastKeyAt = Date.now() - gapAfter(39);
  await vi.advanceTimersByTimeAsync(1000);
  expect(rig.sentAt.length).toBeLessThanOrEqual(3);
  expect(rig.sentAt[0]).toBeGreaterThanOrEqual(startedAt + delayMs);
  expect(rig.sentAt.at(-1)).toBeGreaterThan(lastKeyAt);
});

it.each(PACES)('sends at most three at %s with next edit on as well', async (_, gapAfter) => {
  // No completion is offered, so none keeps next edit from asking.
  const rig = rigFor(async () => '');
  const history = new EditHistory<string>();
  history.follow('a.ts', '');
  const parts = {
    clear: async () => rig.clearance,
    ask: vi.fn<SuggestionParts['ask']>((...request) => rig.asker.question(...request)),
    isCompleting: () => rig.completer.isBusy(),
  };
  const predictor = new Predictor(parts, history, {
    cursor: () => ({ source: 'a.ts', line: 0 }),
    describe: (uri) => ({ uri, languageId: 'typescript', opening: '' }),
    show() {},
  });
  await type(rig, TYPED, (index) => {
    history.record([change(0, index, 0, index, TYPED[index]!)]);
    predictor.afterEdit();
    return gapAfter(index);
  });
  await vi.runAllTimersAsync();
  expect(parts.ask).toHaveBeenCalledOnce();
  expect(rig.sentAt.length).toBeGreaterThan(1);
  expect(rig.sentAt.length).toBeLessThanOrEqual(3);
});

it('pauses twice as long after each failure, shows it once, and recovers', async () => {
  let isDown = true;
  const rig = rigFor(async () => (isDown ? Promise.reject(new Failure('Cannot reach it.')) : '#'));
  await type(rig, 'a'.repeat(25), () => 2000);
  expect(rig.lines).toEqual([5, 10, 20, 40].map((pause) => `Cannot reach it. Suggestions pause for ${pause} seconds.`));
  expect(rig.sentAt).toHaveLength(4);
  expect(rig.shown).toEqual(['Cannot reach it.']);

  isDown = false;
  expect(await rig.at('b‸')).toBeUndefined();
  expect(await rig.at('b‸', { isAsking: true })).toMatchObject({ text: '#' });
  expect(rig.shown).toEqual(['Cannot reach it.', undefined]);
  expect(rig.asker.isPaused()).toBe(false);
});

it('leaves it to a command to log the failure of its question', async () => {
  const rig = rigFor(() => Promise.reject(new Failure('Cannot reach it.')));
  const ask = (isAsking: boolean) =>
    rig.asker.question({ system: '', prompt: '', maxTokens: 9 }, new AbortController().signal, isAsking);
  await expect(ask(false)).rejects.toThrow('Cannot reach it.');
  await expect(ask(true)).rejects.toThrow('Cannot reach it. Suggestions pause for 10 seconds.');
  expect(rig.lines).toEqual(['Cannot reach it. Suggestions pause for 5 seconds.']);
});

it('pauses for as long as the server asks', async () => {
  const rig = rigFor(() => Promise.reject(new Failure('Too many.', { retryAfterMs: 90_000 })));
  await rig.at('a‸', { isAsking: true });
  await vi.advanceTimersByTimeAsync(89_000);
  expect(rig.asker.isPaused()).toBe(true);
  await vi.advanceTimersByTimeAsync(1000);
  expect(rig.asker.isPaused()).toBe(false);
});

it('gives up on a silent server', async () => {
  const rig = rigFor((signal) => sleep(1e9, signal).then(() => ''));
  const completion = rig.at('a‸');
  await vi.advanceTimersByTimeAsync(61_000);
  expect(await completion).toBeUndefined();
  expect(rig.shown).toEqual(['The model did not answer in 60 seconds.']);
});
