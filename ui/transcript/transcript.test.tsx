import { act, fireEvent, render, screen, waitFor, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { describe, expect, test, vi } from 'vitest';
import type { Notice } from '../../shared/notices';
import type { Row } from '../../shared/rows';
import { useChat } from '../shell/chat-store';
import { useDialog } from '../shell/dialogs';
import { host } from '../testing/host';
import { chatId, reply, serveChat, tool, user } from './testing/chat';
import { scrollTo, setActivity, showChat } from './testing/transcript';
import { Transcript } from './transcript';

vi.mock('../features', () => ({
  features: [
    {
      welcome: [() => <p>Welcome</p>],
      toolCards: {
        note: { Body: ({ card }) => <p>{card.data}</p> },
        whole: { Body: ({ card }) => <p>{card.data}</p>, coversResult: true },
        broken: {
          Body: () => {
            throw new Error('Broken');
          },
        },
      },
    },
  ],
}));

const messages = (count: number) => Array.from({ length: count }, (_, index) => user(`Message ${index}`));
const button = (name: string) => screen.getByRole('button', { name });
const send = (text: string) => act(() => useChat.setState({ outgoing: { chatId, text, attachments: [] } }));

describe('the list', () => {
  test('opens a long chat at its end, with few rows mounted and their true positions', async () => {
    await showChat(messages(100_000));
    const last = (await screen.findByText('Message 99999')).closest('article');
    expect(last).toHaveAttribute('aria-posinset', '100000');
    expect(last).toHaveAttribute('aria-setsize', '100000');
    expect(within(screen.getByRole('feed')).getAllByRole('article').length).toBeLessThan(15);
    expect(screen.queryByRole('button', { name: 'Jump to latest' })).toBeNull();
  });

  test('stays where the reader scrolled, until they jump to the latest or send', async () => {
    const chat = await showChat(messages(300));
    scrollTo(0);
    await screen.findByText('Message 0');
    chat.add(user('Newest'));
    expect(screen.queryByText('Newest')).toBeNull();
    await userEvent.click(button('Jump to latest'));
    await screen.findByText('Newest');
    scrollTo(0);
    await screen.findByText('Message 0');
    send('Hello');
    await screen.findByText('Newest');
  });

  test('remembers what was expanded, and keeps the focused row mounted', async () => {
    await showChat([...messages(200), reply('Answer', { reasoning: 'Thought' }), tool(), tool(), reply('Last')]);
    expect(screen.queryByText('Thought')).toBeNull();
    await userEvent.click(await screen.findByRole('button', { name: 'Reasoning' }));
    await userEvent.click(screen.getByText('Last'));
    scrollTo(0);
    await screen.findByText('Message 0');
    expect(screen.queryByText('Answer')).toBeNull();
    expect(screen.getByText('Last').closest('article')).toHaveFocus();
    await userEvent.click(button('Jump to latest'));
    await screen.findByText('Thought');
  });

  test('counts batches afresh when the same chat is opened again', async () => {
    const before = await showChat([user('One')]);
    before.add(user('Two'));
    const after = serveChat([...before.rows]);
    host.notify('chat/opened', { status: useChat.getState().chat, draft: { text: '' } });
    await screen.findByText('Two');
    after.add(user('Three'));
    expect(await screen.findByText('Three')).toBeVisible();
  });

  test('says why rows could not be loaded, and loads them on request', async () => {
    const chat = await showChat(messages(300));
    host.handle({ 'chat/rows': () => Promise.reject(new Error('The disk is gone.')) });
    scrollTo(0);
    expect(await screen.findByRole('alert')).toHaveTextContent('The disk is gone.');
    serveChat(chat.rows);
    await userEvent.click(button('Reload messages'));
    await screen.findByText('Message 0');
  });

  test('says that it is loading while the first rows take long, and no more once they fail', async () => {
    let fail;
    host.handle({ 'chat/rows': () => new Promise((_, reject) => (fail = reject)) });
    setActivity({ kind: 'idle' });
    render(<Transcript />);
    expect(screen.queryByText('Loading messages…')).toBeNull();
    await screen.findByText('Loading messages…');
    fail(new Error('The disk is gone.'));
    expect(await screen.findByRole('alert')).toHaveTextContent('The disk is gone.');
    expect(screen.queryByText('Loading messages…')).toBeNull();
  });

  test('lets a row or a card that throws fail alone', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    const malformed = { kind: 'user', text: 'No attachments' } as Row;
    await showChat([malformed, tool({ state: 'waiting', card: { kind: 'broken', data: 0 } }), reply('Fine')]);
    expect(screen.getByText('This message could not be shown.')).toBeVisible();
    expect(screen.getByText('This card could not be shown.')).toBeVisible();
    expect(button('Deny')).toBeVisible();
    expect(button('Allow once')).toHaveAttribute('aria-disabled', 'true');
    expect(screen.getByText('Fine')).toBeVisible();
  });
});

describe('a turn', () => {
  test('shows the sent message at once and only once, even when it repeats an earlier one', async () => {
    const chat = await showChat([]);
    await screen.findByText('Welcome');
    for (const count of [1, 2]) {
      send('Again');
      expect(screen.getAllByText('Again')).toHaveLength(count);
      expect(screen.getByText('Preparing…')).toBeVisible();
      chat.add(user('Again'));
      expect(screen.getAllByText('Again')).toHaveLength(count);
    }
    expect(screen.queryByText('Welcome')).toBeNull();
  });

  test('shows a retry’s cause, then the growing reply, then how it ended', async () => {
    const chat = await showChat([user('Hi')]);
    setActivity({ kind: 'retrying', attempt: 2, attempts: 4, seconds: 3, cause: 'The server is overloaded.' });
    expect(screen.getByText(/attempt 2 of 4.*overloaded/)).toBeVisible();
    chat.add(reply('Hel', { state: 'streaming' }));
    chat.change([{ op: 'append', index: 1, channel: 'answer', text: 'lo **you' }]);
    expect(screen.getByRole('article', { name: 'Outrigger' })).toHaveTextContent(/^OutriggerHello you$/);
    chat.change([{ op: 'end-reply', index: 1, state: 'stopped' }]);
    expect(screen.getByText('Stopped')).toBeVisible();

    const copy = vi.fn();
    host.handle({ 'editor/copy': copy });
    await userEvent.click(button('Copy message'));
    expect(copy).toHaveBeenCalledWith({ text: 'Hello **you' });
  });

  test('formats a reply that came as one Markdown block, and still offers that block', async () => {
    await showChat([reply('```markdown\n## Summary\n- one\n```')]);
    expect(screen.getByRole('heading', { name: 'Summary' })).toBeVisible();
    await userEvent.click(button('Show as code'));
    expect(screen.getByRole('group', { name: 'markdown code' })).toHaveTextContent('## Summary');
    expect(button('Show formatted')).toHaveFocus();
  });

  test('loads a call’s details on demand, and again when it ends', async () => {
    const details = vi
      .fn()
      .mockReturnValueOnce({ arguments: 'in' })
      .mockReturnValue({ arguments: 'in', result: 'out' });
    host.handle({ 'chat/tool-details': details });
    const chat = await showChat([tool({ state: 'running' })]);
    expect(details).not.toHaveBeenCalled();
    await userEvent.click(button('Details'));
    await screen.findByText('in');
    chat.change([{ op: 'set', index: 0, row: tool({ summary: '3 lines', milliseconds: 1250 }) }]);
    await screen.findByText('out');
    expect(screen.getByRole('article')).toHaveTextContent(/Done: Read a.ts 3 lines1.3 s/);
  });

  test.each([
    ['No such file.', 'No such file.', false],
    ['The arguments are not valid.', 'Call again with a path.', true],
  ])('a failed call repeats in its result no error that its heading has: %s', async (summary, result, hasResult) => {
    host.handle({ 'chat/tool-details': () => ({ arguments: 'in', result }) });
    await showChat([tool({ state: 'failed', summary })]);
    await userEvent.click(button('Details'));
    await screen.findByText('in');
    expect(screen.getByText(summary)).toBeVisible();
    expect(screen.queryByRole('group', { name: 'Result' }) !== null).toBe(hasResult);
  });

  test('does not repeat a result that the card has, until asked', async () => {
    const details = vi.fn(() => ({ arguments: 'in', result: 'out' }));
    host.handle({ 'chat/tool-details': details });
    await showChat([tool({ card: { kind: 'whole', data: 'The log' } })]);
    await userEvent.click(button('Details'));
    await screen.findByText('The log');
    expect(details).not.toHaveBeenCalled();
    await userEvent.click(button('Raw input and result'));
    await screen.findByText('out');
  });

  test('a call’s one line has its whole heading as a tooltip', async () => {
    await showChat([tool({ summary: '3 lines' })]);
    expect(button('Details').closest('[title]')).toHaveAttribute('title', 'Read a.ts\n3 lines');
  });
});

describe('an approval', () => {
  const waiting = tool({ state: 'waiting', card: { kind: 'note', data: 'The change' } });

  async function ask() {
    const decide = vi.fn();
    host.handle({ 'chat/decide': decide });
    return { decide, chat: await showChat([user('Edit'), waiting]) };
  }

  test('takes no focus and no keys when it appears', async () => {
    const { decide, chat } = await ask();
    const box = document.body.appendChild(document.createElement('textarea'));
    box.focus();
    chat.add(waiting);
    await userEvent.keyboard('1 {Enter}');
    expect(box).toHaveValue('1 \n');
    expect(decide).not.toHaveBeenCalled();
    box.remove();
  });

  test('answers its own row once: neither a double click nor another Enter reaches the next', async () => {
    const { decide, chat } = await ask();
    expect(screen.getByText('The change')).toBeVisible();
    await userEvent.click(button('Allow once'));
    expect(button('Allow once').closest('article')).toHaveFocus();
    chat.change([{ op: 'set', index: 1, row: tool() }]);
    chat.add(waiting);
    fireEvent.click(await screen.findByRole('button', { name: 'Allow once' }), { detail: 2 });
    await userEvent.keyboard('{Enter} ');
    expect(decide).toHaveBeenCalledExactlyOnceWith({ chatId, row: 1, allowed: true });
  });

  test('denies in one click', async () => {
    const { decide } = await ask();
    await userEvent.click(button('Deny'));
    expect(decide).toHaveBeenCalledExactlyOnceWith({ chatId, row: 1, allowed: false });
  });

  test('denies with a reason on Enter, but not on an input method’s Enter', async () => {
    const { decide } = await ask();
    const field = screen.getByRole('textbox', { name: 'Reason for denying' });
    await userEvent.type(field, '違う');
    fireEvent.keyDown(field, { key: 'Enter', isComposing: true });
    fireEvent.keyDown(field, { key: 'Enter', keyCode: 229 });
    expect(decide).not.toHaveBeenCalled();
    await userEvent.keyboard('{Enter}');
    expect(decide).toHaveBeenCalledExactlyOnceWith({ chatId, row: 1, allowed: false, reason: '違う' });
  });
});

describe('a notice', () => {
  const notice = (more: Partial<Notice>): Row => ({
    kind: 'notice',
    notice: { level: 'error', title: 'Cause', ...more },
  });

  test.each([
    [{ remedy: 'retry' }, ['Retry'], 'chat/resume'],
    [{ remedy: 'continue', level: 'info' }, ['Continue'], 'chat/resume'],
    [{ remedy: 'open-settings' }, ['Open settings', 'Retry'], 'view/open-settings'],
    [{ remedy: 'new-chat' }, ['New chat', 'Retry'], 'chats/new'],
  ])('%j offers %j', async (more, labels, request) => {
    const handler = vi.fn();
    host.handle({ [request]: handler });
    await showChat([notice(more)]);
    expect((await screen.findAllByRole('button')).map((each) => each.textContent)).toEqual(labels);
    await userEvent.click(button(labels[0]));
    expect(handler).toHaveBeenCalledOnce();
  });

  test('opens the model picker', async () => {
    await showChat([notice({ remedy: 'choose-model' })]);
    await userEvent.click(await screen.findByRole('button', { name: 'Choose model' }));
    expect(useDialog.getState().name).toBe('models');
  });

  test('carries on only once a key was stored', async () => {
    const resume = vi.fn();
    host.handle({ 'models/connect': vi.fn().mockReturnValueOnce(false).mockReturnValue(true), 'chat/resume': resume });
    await showChat([notice({ remedy: 'connect' })]);
    await userEvent.click(await screen.findByRole('button', { name: 'Set key' }));
    expect(resume).not.toHaveBeenCalled();
    await userEvent.click(button('Set key'));
    await waitFor(() => expect(resume).toHaveBeenCalledOnce());
  });

  test('loses its actions while the chat runs or once it has moved on, and keeps its detail', async () => {
    const chat = await showChat([notice({ detail: 'More' })]);
    setActivity({ kind: 'requesting' });
    expect(screen.queryByText('Retry')).toBeNull();
    chat.add(user('Next'));
    setActivity({ kind: 'idle' });
    expect(screen.queryByText('Retry')).toBeNull();
    await userEvent.click(button('Details'));
    expect(screen.getByText('More')).toBeVisible();
  });
});
