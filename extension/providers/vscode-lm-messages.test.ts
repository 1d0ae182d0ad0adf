import { expect, test } from 'vitest';
import { called, requestWith, user } from './testing/harness';
import { lmMessages } from './vscode-lm-messages';

test('leads with the system prompt, and pairs each call with its result under a unique id', () => {
  const messages = [user('Hi'), called({ arguments: '{"path":"x"}' }, { result: 'No such file.', failed: true })];
  expect(lmMessages(requestWith({ messages }))).toEqual([
    { role: 'user', text: 'Be brief.' },
    { role: 'user', text: 'Hi' },
    {
      role: 'assistant',
      text: '',
      calls: [
        { id: 'a', name: 'read', input: { path: 'x' } },
        { id: 'call00000', name: 'read', input: {} },
      ],
    },
    {
      role: 'results',
      results: [
        { id: 'a', text: 'ok' },
        { id: 'call00000', text: 'Failed: No such file.' },
      ],
    },
  ]);
});
