import { screen } from '@testing-library/react';
import { describe, expect, it } from 'vitest';
import { environment, firstChat, messageBox, openComposer } from '../../testing/composer';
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

it('lists the host’s commands and the chosen send key in the help', async () => {
  await openComposer({ features });
  host.notify('view/environment', { ...environment, sendKey: 'ctrl+enter' });
  host.notify('view/open-dialog', { name: 'help' });
  const help = await screen.findByRole('dialog', { name: 'Commands and keys' });
  expect(help).toHaveTextContent('/model [name]Choose a model');
  expect(help).toHaveTextContent('Ctrl+EnterSend the message');
});

it('lists the transcript’s keys in the help, keeps Tab inside it, and returns the focus', async () => {
  const { user } = await openComposer({ features });
  host.notify('view/open-dialog', { name: 'help' });
  const help = await screen.findByRole('document', { name: 'Help' });
  for (const text of ['Alt+Enter', 'Shift+Tab', 'Ctrl+Home', 'Alt+PageDown', 'Ctrl+F', 'Open Last Reply as Text']) {
    expect(help).toHaveTextContent(text);
  }
  expect(help).toHaveFocus();
  await user.tab();
  expect(screen.getByRole('button', { name: 'Close' })).toHaveFocus();
  await user.tab({ shift: true });
  expect(help).toHaveFocus();
  await user.keyboard('{Escape}');
  expect(messageBox()).toHaveFocus();
});
