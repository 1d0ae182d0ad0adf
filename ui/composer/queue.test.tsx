import { screen, within } from '@testing-library/react';
import { describe, expect, it, vi } from 'vitest';
import {
  announcements,
  chatStatus,
  environment,
  firstChat,
  messageBox,
  openComposer,
  secondChat,
  settle,
} from '../testing/composer';
import { deferred } from '../testing/deferred';
import { host } from '../testing/host';

const activity = { kind: 'streaming' } as const;
const waiting = [
  { id: 'a', text: 'Add <b>tests</b>', steers: false },
  { id: 'b', text: 'Use tabs', steers: true },
];
const button = (name, scope = document.body) => within(scope).getByRole('button', { name });

async function openRun({ queue = [], features = [] } = {}) {
  const heard = { enqueue: vi.fn(), hasten: vi.fn(), unqueue: vi.fn(() => 'Add tests,\nall of them') };
  const handlers = { 'chat/queue': heard.enqueue, 'chat/hasten': heard.hasten, 'chat/unqueue': heard.unqueue };
  const page = await openComposer({ status: { activity, queue }, handlers, features });
  return { ...page, ...heard, entries: queue.length > 0 ? await screen.findAllByRole('listitem') : [] };
}

describe('typing during a run', () => {
  it('queues on the send key and steers on Alt+Enter, with the attachments', async () => {
    const attachments = [{ kind: 'file', uri: 'file:///a.ts', path: 'a.ts' }];
    const { user, enqueue, send } = await openRun({ features: [{ attachments: () => attachments }] });
    await user.keyboard('one{Enter}two{Alt>}{Enter}{/Alt}');
    host.notify('view/environment', { ...environment, sendKey: 'ctrl+enter' });
    await user.keyboard('three{Enter}four{Control>}{Enter}');

    expect(enqueue.mock.calls.map(([message]) => message)).toEqual([
      { chatId: firstChat, text: 'one', attachments, steers: false },
      { chatId: firstChat, text: 'two', attachments, steers: true },
      { chatId: firstChat, text: 'three\nfour', attachments, steers: false },
    ]);
    expect(send).not.toHaveBeenCalled();
    expect(messageBox()).toHaveValue('');
  });

  it('offers Queue and Steer beside Stop while there is text', async () => {
    const { user, enqueue } = await openRun();
    expect(screen.queryByRole('button', { name: 'Queue' })).toBeNull();
    for (const name of ['Queue', 'Steer']) {
      await user.keyboard(name);
      expect(button('Stop')).toBeVisible();
      await user.click(button(name));
      expect(enqueue).toHaveBeenLastCalledWith(expect.objectContaining({ text: name, steers: name === 'Steer' }));
      expect(messageBox()).toHaveFocus();
    }
  });

  it('returns a refused message to the draft', async () => {
    const { user, enqueue } = await openRun();
    enqueue.mockRejectedValue(new Error('The disk is full.'));
    await user.keyboard('one{Enter}');
    expect(await screen.findByRole('alert')).toHaveTextContent('The disk is full.');
    expect(messageBox()).toHaveValue('one');
  });

  it('sends on Alt+Enter when nothing runs', async () => {
    const { user, send } = await openComposer();
    await user.keyboard('one{Alt>}{Enter}');
    expect(send).toHaveBeenCalledExactlyOnceWith({ chatId: firstChat, text: 'one', attachments: [] });
  });
});

describe('the queue', () => {
  it('shows each state, and steers with a message or sends it now', async () => {
    const { user, entries, hasten } = await openRun({ queue: waiting });
    expect(entries.map((entry) => entry.textContent)).toEqual([
      'Add <b>tests</b> Queued',
      'Use tabs Steers at the next step',
    ]);
    await user.click(button('Steer', entries[1]));
    await user.click(button('Steer', entries[0]));
    host.notify('chat/status', chatStatus({ queue: waiting }));
    expect(button('Send now', entries[1])).toHaveAccessibleDescription('Use tabs Not sent');
    await user.click(button('Send now', entries[1]));
    expect(hasten.mock.calls.map(([{ id }]) => id)).toEqual(['a', 'b']);
  });

  it('puts the whole of an edited message back into its own chat’s draft', async () => {
    const { user, entries, unqueue, switchTo } = await openRun({ queue: waiting });
    const answer = deferred<string>();
    await user.keyboard('draft');
    await user.click(button('Edit', entries[0]));
    expect(messageBox()).toHaveValue('Add tests,\nall of them\ndraft');
    expect(messageBox()).toHaveFocus();

    unqueue.mockReturnValue(answer.promise);
    await user.click(button('Edit', entries[1]));
    switchTo(secondChat);
    answer.resolve('Use tabs');
    await settle();
    expect(messageBox()).toHaveValue('');
    switchTo(firstChat);
    expect(messageBox().value).toMatch(/^Use tabs\nAdd tests/);
  });

  it('removes one message on a double click, says so, and passes the focus to the box', async () => {
    const { user, entries, unqueue } = await openRun({ queue: waiting });
    await user.dblClick(button('Remove', entries[0]));
    host.notify('chat/status', chatStatus({ activity, queue: waiting.slice(1) }));
    expect(unqueue).toHaveBeenCalledExactlyOnceWith({ chatId: firstChat, id: 'a' });
    expect(announcements()).toEqual(['Removed from the queue.']);
    expect(messageBox()).toHaveFocus();
    expect(messageBox()).toHaveValue('');
  });

  it('moves the focus only when the agent takes away what holds it', async () => {
    const { user, entries } = await openRun({ queue: waiting });
    await user.keyboard('more');
    button('Edit', entries[0]).focus();
    host.notify('chat/status', chatStatus({ activity, queue: waiting.slice(0, 1) }));
    expect(button('Edit')).toHaveFocus();
    host.notify('chat/status', chatStatus({ activity }));
    expect(messageBox()).toHaveFocus();

    button('Queue').focus();
    host.notify('chat/status', chatStatus());
    expect(messageBox()).toHaveFocus();
  });

  it('leaves nothing to stop at between the box and the transcript', async () => {
    const chip = () => <button type="button">Chip</button>;
    const { user } = await openRun({ queue: waiting, features: [{ composerChips: [chip] }] });
    await user.tab({ shift: true });
    expect(document.body).toHaveFocus();
  });
});
