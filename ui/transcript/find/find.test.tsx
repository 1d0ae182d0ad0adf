import { act, fireEvent, screen, waitFor } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Row, RowMatches } from '../../../shared/rows';
import { useChat } from '../../shell/chat-store';
import { host } from '../../testing/host';
import { reply, user } from '../testing/chat';
import { showChat } from '../testing/transcript';

vi.mock('../../features', () => ({ features: [] }));

const messages = (count: number) => Array.from({ length: count }, (_, index) => user(`Message ${index}`));
const field = () => screen.findByRole('textbox', { name: 'Find' });
const expectStatus = (text: string) => waitFor(() => expect(screen.getByRole('status').textContent).toBe(text));
const found = (...pairs: number[][]): RowMatches => ({
  matches: pairs.map(([row, count]) => ({ row, count })),
  hasMore: false,
});

async function find(query: string) {
  host.notify('view/find', {});
  await userEvent.type(await field(), query);
}

test('steps through matches in rows that are not loaded, fetches older ones, and wraps around', async () => {
  host.handle({
    'chat/find': ({ before }) => (before ? found([3, 1]) : { ...found([299, 2], [150, 1]), hasMore: true }),
  });
  await showChat(messages(300));
  await find('s');
  await expectStatus('1 of 3+');
  await userEvent.keyboard('{Enter}{Enter}');
  await expectStatus('3 of 3+');
  await screen.findByText('Message 150', { selector: 'p' });
  await userEvent.click(screen.getByRole('button', { name: 'Earlier match' }));
  await expectStatus('4 of 4');
  await screen.findByText('Message 3', { selector: 'p' });
  await userEvent.type(await field(), '{Enter}');
  await expectStatus('1 of 4');
  await userEvent.keyboard('{Shift>}{Enter}{/Shift}');
  await expectStatus('4 of 4');
});

test('opens from anywhere, leaves an input method’s keys alone, and gives the focus back on Escape', async () => {
  const search = vi.fn(() => found());
  host.handle({ 'chat/find': search });
  await showChat(messages(3));
  const box = document.body.appendChild(document.createElement('textarea'));
  onTestFinished(() => box.remove());
  box.focus();
  expect(fireEvent.keyDown(box, { key: 'а', code: 'KeyF', ctrlKey: true })).toBe(false);
  const input = await field();
  await waitFor(() => expect(input).toHaveFocus());

  fireEvent.compositionStart(input);
  fireEvent.change(input, { target: { value: '違う' } });
  for (const key of ['Enter', 'Escape']) fireEvent.keyDown(input, { key, isComposing: true });
  expect(search).not.toHaveBeenCalled();
  fireEvent.compositionEnd(input);
  await expectStatus('No results');
  expect(fireEvent.keyDown(input, { key: 'Escape' })).toBe(false);
  expect(screen.queryByRole('search')).toBeNull();
  expect(box).toHaveFocus();
});

test('a search that a newer one ended is no error, but a failed one is', async () => {
  let endFirst: (error: Error) => void;
  const search = vi
    .fn()
    .mockReturnValueOnce(new Promise((_, reject) => (endFirst = reject)))
    .mockReturnValueOnce(found([0, 1]))
    .mockRejectedValue(new Error('The disk is gone.'));
  host.handle({ 'chat/find': search });
  await showChat([user('abc')]);
  await find('a{Enter}');
  await userEvent.keyboard('b{Enter}');
  await expectStatus('1 of 1');
  await act(async () => endFirst(new Error('Aborted.')));
  expect(screen.queryByRole('alert')).toBeNull();
  await userEvent.keyboard('c');
  expect(await screen.findByRole('alert')).toHaveTextContent('The disk is gone.');
});

test('says when a match is not drawn, and why', async () => {
  host.handle({ 'chat/find': () => found([1, 1], [0, 2]) });
  await showChat([{ ...user('A key'), omitted: 50 } as Row, reply('[Docs](https://example.com/key)')]);
  await find('key');
  await screen.findByText(/in the Markdown source/);
  await userEvent.keyboard('{Enter}');
  await screen.findByText(/beyond the preview/);
  await userEvent.keyboard('{Enter}');
  await expectStatus('3 of 3');
  await waitFor(() => expect(screen.queryByText(/This match/)).toBeNull());
});

test('a search of the history opens the chat at its match', async () => {
  host.handle({ 'chat/find': () => found([40, 1], [4, 1]) });
  await showChat(messages(300));
  const opened = { status: useChat.getState().chat, draft: { text: '' } };
  onTestFinished(() => host.notify('chat/opened', opened));
  host.notify('chat/opened', { ...opened, found: { row: 40, query: 'message 4' } });
  expect(await field()).toHaveValue('message 4');
  await expectStatus('1 of 2');
  expect(await screen.findByText('Message 40', { selector: 'p' })).toBeVisible();
  expect(screen.queryByText('Message 299')).toBeNull();
});
