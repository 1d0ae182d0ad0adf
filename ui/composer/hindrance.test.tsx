import { screen, waitFor } from '@testing-library/react';
import { expect, it, vi } from 'vitest';
import { ACTIVE_ELSEWHERE } from '../../shared/chats';
import { chatStatus, firstChat, messageBox, openComposer } from '../testing/composer';
import { host } from '../testing/host';

const elsewhere = chatStatus({ activity: { kind: 'elsewhere' } });

it('answers a message for a chat that runs in another window with one card, and keeps the draft', async () => {
  const recover = vi.fn();
  const { user, drafts } = await openComposer({
    handlers: {
      'chat/recover': recover,
      async 'chat/send'() {
        host.notify('chat/status', elsewhere);
        throw new Error(ACTIVE_ELSEWHERE);
      },
    },
  });
  await user.keyboard('Mine{Enter}');
  await user.click(await screen.findByText('Retry'));
  expect(screen.getByRole('alert')).toHaveTextContent('This chat is active in another window');
  expect(await screen.findByText('Still active.')).toBeVisible();

  recover.mockImplementation(() => host.notify('chat/status', chatStatus()));
  await user.click(screen.getByText('Retry'));
  await waitFor(() => expect(screen.queryByRole('alert')).toBeNull());
  expect(messageBox()).toHaveValue('Mine');
  expect(drafts[firstChat]).toEqual({ text: 'Mine' });
});

it('takes no typing and sends nothing in a read-only chat, and offers a new one', async () => {
  const startOver = vi.fn();
  const { user, drafts, send } = await openComposer({
    drafts: { [firstChat]: { text: 'Old' } },
    status: { activity: { kind: 'read-only' } },
    handlers: { 'chats/new': startOver },
  });
  await user.keyboard('Mine{Enter}');
  expect(await screen.findByRole('alert')).toHaveTextContent('A newer Outrigger saved it.');
  await user.click(screen.getByRole('button', { name: 'Send' }));
  expect(send).not.toHaveBeenCalled();
  expect(messageBox()).toHaveValue('Old');
  expect(drafts[firstChat]).toEqual({ text: 'Old' });
  await user.click(screen.getByText('New chat'));
  await waitFor(() => expect(startOver).toHaveBeenCalledOnce());
});
