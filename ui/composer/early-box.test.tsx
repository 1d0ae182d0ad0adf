import { render } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { messageBox } from '../testing/composer';
import { Composer } from './composer';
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

test.each([
  ['typed', {}, ['a.ts']],
  ['pasted', { pasted: 'true' }, []],
])('a word that was %s early is finished by a space in the composer', async (_, dataset, words) => {
  const container = document.body.appendChild(document.createElement('div'));
  const early = container.appendChild(document.createElement('textarea'));
  early.value = 'See @a.ts';
  early.focus();
  Object.assign(early.dataset, dataset);
  const onWord = vi.fn();
  const features = [{ composerTriggers: [{ character: '@', suggest: () => [], onWord }] }];
  replaceEarlyBox(container, features, (typed) =>
    render(<Composer features={features} typed={typed} />, { container }),
  );
  messageBox().focus();
  await userEvent.keyboard(' ');
  expect(messageBox().value).toBe('See @a.ts ');
  expect(onWord.mock.calls.flat()).toEqual(words);
});
