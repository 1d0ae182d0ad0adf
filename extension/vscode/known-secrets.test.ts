import { expect, onTestFinished, test, vi } from 'vitest';
import { Tracer } from '../features/tracing/tracer';
import { inert } from '../testing/inert';
import { knownSecrets } from './known-secrets';

vi.mock('vscode', async () => ({ workspace: (await import('../testing/inert')).inert() }));

test('events do not pile up behind a secret storage that hangs, and are traced again once it answers', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let unlock: (names: string[]) => void;
  const names = new Promise((resolve) => (unlock = resolve));
  const lines: string[] = [];
  const secrets = knownSecrets(inert({ keys: () => names, get: async () => 'correct-horse' }));
  const tracer = new Tracer({ maxCharacters: 300, secrets, print: (line) => lines.push(line) });
  const trace = (title: string) => tracer.event('chat', { type: 'renamed', at: 0, title }).catch(String);

  const waiting = [trace('first'), trace('second')];
  await vi.advanceTimersByTimeAsync(30_000);
  const dropped = await Promise.all([...waiting, trace('third')]);
  expect(dropped).toEqual(Array(3).fill('Error: The secret storage does not answer.'));

  unlock(['key']);
  await vi.advanceTimersByTimeAsync(0);
  await trace('correct-horse');
  expect(lines.map((line) => JSON.parse(line).data)).toEqual([{ title: '[hidden]' }]);
});
