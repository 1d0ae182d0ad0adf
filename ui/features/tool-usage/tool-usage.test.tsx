import { act, screen, waitFor } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import {
  announcements,
  chatStatus,
  environment,
  firstChat,
  messageBox,
  openComposer,
  secondChat,
  settle,
} from '../../testing/composer';
import { host } from '../../testing/host';
import { toolUsageFeature } from '.';
import { Tip } from './tip';

const report = {
  scope: '3 calls in 1 chat, of which 2 failed.',
  gaps: [],
  observations: [{ kind: 'repeated-failure', subject: 'files/read', finding: 'Failed with <img src=x>' }],
  evidence: 'The evidence',
  brief: 'The brief',
};
const tip = { text: 'files/read failed twice.', topics: ['a'.repeat(64)], report };

async function open(more = {}) {
  const handlers = {
    'tool-usage/tip': vi.fn(() => tip),
    'tool-usage/analyze': vi.fn(() => report),
    'tool-usage/inspect': vi.fn(),
    'tool-usage/dismiss': vi.fn(),
    'editor/copy': vi.fn(),
    ...more,
  };
  return {
    handlers,
    ...(await openComposer({ features: [{ ...toolUsageFeature, composerStatus: [Tip] }], handlers })),
  };
}

async function runTurn(state: string) {
  host.notify('chat/status', chatStatus({ activity: { kind: 'tools' } }));
  const row = { kind: 'tool', tool: 'files/read', title: 'Read', state };
  host.notify('chat/rows', { chatId: firstChat, sequence: 1, rowCount: 1, changes: [{ op: 'set', index: 0, row }] });
  expect(shownTip()).toBeNull();
  host.notify('chat/status', chatStatus());
  await settle();
}

const shownTip = () => screen.queryByRole('region', { name: 'Tip' });
const button = (name: string) => screen.getByRole('button', { name });

test('the tip comes quietly after a failure, and goes for good when dismissed', async () => {
  const { handlers, user } = await open();
  await runTurn('completed');
  expect(handlers['tool-usage/tip']).not.toHaveBeenCalled();
  await runTurn('failed');
  await screen.findByText(tip.text);
  expect([document.activeElement, announcements()]).toEqual([messageBox(), []]);

  await user.click(button('Inspect evidence'));
  expect(handlers['tool-usage/inspect']).toHaveBeenCalledWith({ evidence: 'The evidence' });
  await user.click(button('Copy for new chat'));
  await waitFor(() => expect(shownTip()!.textContent).toContain('Copied.'));
  expect(handlers['editor/copy']).toHaveBeenCalledWith({ text: 'The brief' });

  await user.click(button('Dismiss'));
  expect(handlers['tool-usage/dismiss']).toHaveBeenCalledWith({ chatId: firstChat, topics: tip.topics });
  expect(document.activeElement).toBe(messageBox());
  await runTurn('failed');
  expect(shownTip()).toBeNull();
});

test('the tip stays with its chat, and leaves when tips are turned off', async () => {
  const { handlers, switchTo } = await open();
  await runTurn('failed');
  await screen.findByText(tip.text);
  switchTo(secondChat);
  expect(shownTip()).toBeNull();
  switchTo(firstChat);
  await screen.findByText(tip.text);
  handlers['tool-usage/tip'].mockReturnValue(undefined);
  host.notify('view/environment', environment);
  await waitFor(() => expect(shownTip()).toBeNull());
});

test('the dialog analyzes this chat, the 50 newest, or up to 50 chosen by key', async () => {
  const chats = Array.from({ length: 52 }, (_, n) => ({ id: crypto.randomUUID(), title: `Chat ${n}`, updatedAt: 0 }));
  const ids = chats.map(({ id }) => id);
  const { handlers, user } = await open({ 'chats/list': () => chats });
  const expectAnalyzed = (chatIds: string[]) =>
    waitFor(() => expect(handlers['tool-usage/analyze']).toHaveBeenLastCalledWith({ chatIds }));
  const choose = (value: string) =>
    act(
      () =>
        void Object.assign(document.querySelector('vscode-single-select')!, { value }).dispatchEvent(
          new Event('change'),
        ),
    );

  host.notify('view/open-dialog', { name: 'tool-usage' });
  await screen.findByText('Failed with <img src=x>');
  await expectAnalyzed([firstChat]);
  choose('all');
  await screen.findByText('The 50 newest of 52 chats.');
  await expectAnalyzed(ids.slice(0, 50));

  choose('chosen');
  await user.click(await screen.findByText('Chat 1'));
  await user.keyboard('{ArrowDown} '.repeat(50));
  expect(announcements()).toContain('50 chats are chosen already.');
  await user.click(screen.getByText('Analyze'));
  await expectAnalyzed(ids.slice(1, 51));
});
