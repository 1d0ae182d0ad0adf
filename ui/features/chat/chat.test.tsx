import { fireEvent, screen } from '@testing-library/react';
import { describe, expect, it, vi } from 'vitest';
import { environment, firstChat, messageBox, openComposer, secondChat } from '../../testing/composer';
import { host } from '../../testing/host';
import { chatFeature } from '.';

const features = [chatFeature];
const optionNames = () => screen.queryAllByRole('option').map((option) => option.getAttribute('aria-label'));
const running = { activity: { kind: 'streaming' } } as const;

describe('suggestions', () => {
  it('filters as the user types, and inserts the highlighted one', async () => {
    const { user } = await openComposer({ features });
    await user.keyboard('/');
    expect(optionNames()).toHaveLength(4);
    await user.keyboard('mo{ArrowDown}');
    expect(optionNames()).toEqual(['/models-report, Report on models', '/model [name], Choose a model']);
    expect(messageBox()).toHaveAttribute('aria-activedescendant', screen.getByRole('option', { selected: true }).id);
    await user.keyboard('{Tab}big');
    expect(messageBox()).toHaveValue('/model big');
    expect(optionNames()).toEqual([]);
  });

  it('inserts on Enter, but runs a command that is typed in full', async () => {
    const { user, command } = await openComposer({ features });
    await user.keyboard('/model{Enter}/ne{Enter}');
    expect(command).toHaveBeenCalledExactlyOnceWith({ chatId: firstChat, name: 'model', text: '' });
    expect(messageBox()).toHaveValue('/new ');
  });

  it('closes on Escape without stopping the run, and opens only at the start', async () => {
    const { user, stop } = await openComposer({ features, status: running });
    await user.keyboard('/{Escape}');
    expect(optionNames()).toEqual([]);
    expect(stop).not.toHaveBeenCalled();
    await user.keyboard('{Backspace}see /');
    expect(optionNames()).toEqual([]);
  });
});

describe('history', () => {
  const hoursAgo = (hours) => Date.now() - hours * 3_600_000;
  const chats = [
    { id: secondChat, title: 'Fix the parser', updatedAt: hoursAgo(0), activity: 'tools' },
    { id: firstChat, title: 'Write docs', updatedAt: hoursAgo(2), activity: 'idle' },
    { id: crypto.randomUUID(), title: '<b>Old</b>', updatedAt: hoursAgo(75), activity: 'idle' },
  ];

  async function openHistory(list = () => chats) {
    const open = vi.fn();
    const page = await openComposer({
      features,
      status: running,
      handlers: { 'chats/list': list, 'chats/open': open },
    });
    host.notify('view/open-dialog', { name: 'history' });
    return { ...page, open, filter: await screen.findByRole('combobox', { name: 'Filter chats' }) };
  }

  it('marks the current and running chats, and opens the one that the filter finds', async () => {
    const { user, open, filter } = await openHistory();
    await screen.findAllByRole('option');
    expect(optionNames()).toEqual(['Fix the parser, running', 'Write docs, current · 2h ago', '<b>Old</b>, 3d ago']);

    await user.keyboard('PARSER fix');
    fireEvent.keyDown(filter, { key: 'Enter', isComposing: true });
    fireEvent.keyDown(filter, { key: 'Escape', keyCode: 229 });
    expect(filter).toBeVisible();
    await user.keyboard('{Enter}');
    expect(open).toHaveBeenCalledExactlyOnceWith({ chatId: secondChat });
    expect(screen.queryByRole('dialog')).toBeNull();
  });

  it('shows why the list is missing, and Escape closes only the dialog', async () => {
    const { user, stop } = await openHistory(() => {
      throw new Error('Storage is offline.');
    });
    expect(await screen.findByText(/Storage is offline/)).toBeVisible();
    await user.keyboard('{Escape}');
    expect(screen.queryByRole('dialog')).toBeNull();
    expect(stop).not.toHaveBeenCalled();
    expect(messageBox()).toHaveFocus();
  });
});

it('lists the host’s commands and the chosen send key in the help', async () => {
  await openComposer({ features });
  host.notify('view/environment', { ...environment, sendKey: 'ctrl+enter' });
  host.notify('view/open-dialog', { name: 'help' });
  const help = await screen.findByRole('dialog', { name: 'Commands and keys' });
  expect(help).toHaveTextContent('/model [name]Choose a model');
  expect(help).toHaveTextContent('Ctrl+EnterSend the message');
});
