import { expect, test, vi } from 'vitest';
import { replaceEarlyBox } from './early-box';

test.each([
  ['typed', {}, ['a.ts']],
  ['typed and sent', { sent: 'See @a.ts, @b.ts' }, ['a.ts', 'b.ts']],
  ['changed after Enter', { sent: 'See @a.ts,' }, ['a.ts']],
  ['pasted', { pasted: 'true' }, []],
])('the finished words of early text that was %s go to their triggers', (_, dataset, words) => {
  const container = document.createElement('div');
  const early = container.appendChild(document.createElement('textarea'));
  early.value = 'See @a.ts, @b.ts';
  Object.assign(early.dataset, dataset);
  const onWord = vi.fn();
  replaceEarlyBox(container, [{ composerTriggers: [{ character: '@', suggest: () => [], onWord }] }], () => {});
  expect(onWord.mock.calls.flat()).toEqual(words);
});
