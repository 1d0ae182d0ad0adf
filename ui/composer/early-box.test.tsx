import { render } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, onTestFinished, test, vi } from 'vitest';
import { useChat } from '../shell/chat-store';
import { connectToHost } from '../shell/connect';
import { useDraft } from '../shell/draft-store';
import { chatStatus, environment, messageBox, settle } from '../testing/composer';
import { host } from '../testing/host';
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

test.each([
  ['/model a', 'enter', ['command']],
  ['Hello', 'enter', ['send']],
  ['Hello', 'ctrl+enter', []],
] as const)(
  '%j waits for the commands and the send key (%s), though a chat was opened meanwhile',
  async (text, sendKey, heard) => {
    for (const store of [useChat, useDraft]) store.setState(store.getInitialState(), true);
    const chat = { status: chatStatus(), draft: { text: '' } };
    const requests: string[] = [];
    host.handle({
      'view/ready': () => ({ chat, environment: { ...environment, sendKey } }),
      'chat/save-draft': () => {},
      'chat/send': () => void requests.push('send'),
      'chat/command': () => void requests.push('command'),
    });
    const container = document.createElement('div');
    const early = container.appendChild(document.createElement('textarea'));
    const data = { type: 'notification', name: 'chat/opened', data: chat };
    Object.assign(early, { value: text, held: [new MessageEvent('message', { data, origin: window.origin })] });
    Object.assign(early.dataset, { sent: text, sentBy: 'enter' });
    replaceEarlyBox(container, [], () => onTestFinished(connectToHost()));
    expect(useChat.getState().chat).toBeDefined();
    await settle();
    expect(requests).toEqual(heard);
  },
);

test('a prompt that came while the page loaded joins the stored draft', async () => {
  for (const store of [useChat, useDraft]) store.setState(store.getInitialState(), true);
  const chat = { status: chatStatus(), draft: { text: 'Mine' } };
  const saved: string[] = [];
  host.handle({
    'view/ready': () => ({ chat, environment }),
    'chat/save-draft': ({ draft }) => void saved.push(draft.text),
  });
  onTestFinished(connectToHost());
  host.notify('view/draft', { chatId: chat.status.id, text: 'Prompt' });
  await settle();
  expect(saved).toEqual([expect.stringMatching(/^Prompt\s+Mine$/)]);
});

test('a prompt for a chat that this page never showed leaves that chat’s draft alone', async () => {
  for (const store of [useChat, useDraft]) store.setState(store.getInitialState(), true);
  const chat = { status: chatStatus(), draft: { text: '' } };
  const saved = [];
  host.handle({
    'view/ready': () => ({ chat, environment }),
    'chat/save-draft': ({ chatId, draft }) => void saved.push([chatId, draft.text]),
  });
  onTestFinished(connectToHost());
  host.notify('view/draft', { chatId: crypto.randomUUID(), text: 'Prompt' });
  await settle();
  expect(saved).toEqual([[chat.status.id, 'Prompt']]);
});
