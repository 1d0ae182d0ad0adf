import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PacedOutput } from './paced-output';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function open() {
  const writes: string[] = [];
  const output = new PacedOutput({
    append: (text) => writes.push(text),
    replace: (text) => writes.splice(0, Infinity, text),
  });
  return { output, writes };
}

test('writes that come close together reach the channel as one, half a second after the last', () => {
  const { output, writes } = open();
  output.replace('start ');
  output.append('one ');
  vi.advanceTimersByTime(400);
  output.append('two ');
  expect(writes).toEqual(['start ']);

  vi.advanceTimersByTime(100);
  output.append('end');
  expect(writes).toEqual(['start ', 'one two ']);
  vi.advanceTimersByTime(500);
  expect(writes).toEqual(['start ', 'one two ', 'end']);
});

test('text from before a replacement does not follow it', () => {
  const { output, writes } = open();
  output.append('old');
  output.replace('new');
  vi.runAllTimers();
  expect(writes).toEqual(['new']);
});
