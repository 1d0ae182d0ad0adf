import { fireEvent, screen, waitFor } from '@testing-library/react';
import { expect, it, vi } from 'vitest';
import { firstChat, openComposer, secondChat } from '../../testing/composer';
import { host } from '../../testing/host';
import { memoryFeature } from '.';

const excerpts = [
  { chatId: firstChat, title: 'One', row: 4, role: 'user', text: 'The <b>port', word: 'port' },
  { chatId: secondChat, title: 'Two', row: 7, role: 'assistant', text: 'Two Ports', word: 'Ports' },
];

it('asks again until all is indexed, and opens the chosen message by keyboard', async () => {
  const search = vi.fn(() => ({ excerpts, isComplete: true })).mockReturnValueOnce({ excerpts: [], isComplete: false });
  const open = vi.fn();
  const start = () => ({ query: 'port', allChats: true });
  const handlers = { 'memory/start': start, 'memory/search': search, 'chats/open': open };
  await openComposer({ features: [memoryFeature], handlers });
  host.notify('view/open-dialog', { name: 'chat-search' });

  await screen.findByRole('option', { name: 'The <b>port, You · One' });
  expect(search.mock.calls.flat()).toEqual([1, 2].map(() => ({ chatId: firstChat, ...start() })));
  for (const key of ['ArrowDown', 'Enter']) fireEvent.keyDown(screen.getByLabelText('Words to find'), { key });
  await waitFor(() => expect(open).toHaveBeenCalledWith({ chatId: secondChat, found: { row: 7, query: 'Ports' } }));
  expect(screen.queryByRole('dialog')).toBeNull();
});
