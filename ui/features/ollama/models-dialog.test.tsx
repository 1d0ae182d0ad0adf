import { render, screen, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, it, vi } from 'vitest';
import type { Destination, Library, Pull } from '../../../shared/ollama';
import { eventually } from '../../../shared/testing/waiting';
import { firstChat } from '../../testing/composer';
import { host } from '../../testing/host';
import { ModelsDialog } from './models-dialog';

const user = userEvent.setup({ delay: null });
const button = (name) => screen.findByRole('button', { name });
const press = async (name) => user.click(await button(name));
const field = (name) => screen.findByRole('textbox', { name });
const rows = () => within(screen.getByRole('list', { name: 'Installed models' })).getAllByRole('listitem');

const local = { id: 'http://local.invalid', name: 'This machine' };
const lab = { id: 'ssh://me@gpu.invalid:22/11434', name: 'lab (SSH)', hardware: 'A100, 3% busy' };
const usual = { canChat: true, isCloud: false };
const llama = { ...usual, name: 'llama:8b', bytes: 4.92e9, parameters: '8.0B', quantization: 'Q4_K_M' };
const library: Library = {
  models: [
    { ...llama, window: 131_072, capabilities: ['completion', 'tools', 'vision'] },
    { ...usual, name: 'vectors:latest', bytes: 274e6, capabilities: ['embedding'], canChat: false },
  ],
  auto: { name: '@auto', standsFor: llama.name },
  inChat: llama.name,
};
const pull: Pull = {
  server: lab.id,
  serverName: lab.name,
  model: 'fresh:latest',
  state: 'running',
  stage: 'layers',
  completed: 1e9,
  total: 4e9,
};

function open(destinations: Destination[] = [local], pulls: Pull[] = []) {
  const handlers = {
    'ollama/destinations': vi.fn(() => ({ destinations, pulls })),
    'ollama/library': vi.fn(() => library),
    'ollama/choose': vi.fn(),
    'ollama/delete': vi.fn(),
    'ollama/pull': vi.fn(),
  };
  const close = vi.fn();
  host.handle(handlers);
  render(<ModelsDialog chatId={firstChat} close={close} />);
  return { ...handlers, close };
}

it('searches names and abilities, and shows what the server says of a model', async () => {
  open();
  await button('Auto Now llama:8b');
  await user.type(await field('Search installed models'), 'vision');
  expect(rows()).toHaveLength(1);
  await press('llama:8b this chat 4.92 GB · 8.0B · tools · vision');
  expect(screen.getAllByRole('definition').map(({ textContent }) => textContent)).toEqual([
    '4.92 GB',
    '8.0B',
    'Q4_K_M',
    'Up to 131,072 tokens',
    'Yes',
    'Yes',
    'No',
  ]);
  await user.type(await field('Search installed models'), 'x');
  screen.getByText('No model matches.');
});

it('chooses for the chat or as the default, but not a model that cannot chat', async () => {
  const view = open();
  await press(/^vectors/);
  expect(screen.queryByRole('button', { name: 'Use in this chat' })).toBeNull();
  await press(/^Auto/);
  await press('Set as default');
  await screen.findByText('Auto is the default.');
  await press('Use in this chat');
  await eventually(() => expect(view.close).toHaveBeenCalled());
  expect(view['ollama/choose'].mock.calls).toEqual([
    [{ server: local.id, model: '@auto' }],
    [{ server: local.id, model: '@auto', chatId: firstChat }],
  ]);
});

it('deletes only after a confirmation that names the server, and keeps the focus in the view', async () => {
  const view = open();
  await press(/^llama/);
  await press('Delete…');
  expect(screen.getByRole('alertdialog').textContent).toContain('llama:8b (4.92 GB) from This machine');
  await button('Cancel');
  await user.keyboard('{Escape}');
  expect(screen.queryByRole('alertdialog')).toBeNull();
  expect(view['ollama/delete']).not.toHaveBeenCalled();

  await press('Delete…');
  await press('Delete');
  await screen.findByText('Deleted llama:8b.');
  expect(view['ollama/delete'].mock.calls).toEqual([[{ server: local.id, model: llama.name }]]);
  expect(document.activeElement).toBe(await field('Search installed models'));
  expect(view.close).not.toHaveBeenCalled();
});

it('keeps a name that was refused', async () => {
  const view = open();
  view['ollama/pull'].mockRejectedValueOnce(new Error('That is not a model’s name.'));
  const name = (await field('Pull a model')) as HTMLInputElement;
  await user.type(name, 'a b{Enter}');
  expect((await screen.findByRole('alert')).textContent).toBe('That is not a model’s name.');
  await user.type(name, '{Backspace}{Backspace}{Enter}');
  await eventually(() => expect(name.value).toBe(''));
  expect(view['ollama/pull']).toHaveBeenLastCalledWith({ server: local.id, model: 'a', action: 'start' });
});

it('steers a pull on its own server, whichever is shown, without losing the focus', async () => {
  const view = open([local, lab], [pull]);
  await screen.findByText('1.00 GB of 4.00 GB, 25%');
  await press('Pause fresh:latest');
  await screen.findByText('Paused.');
  host.notify('ollama/pulls', { pulls: [{ ...pull, state: 'paused' }] });
  expect(document.activeElement).toBe(await button('Resume fresh:latest'));
  await user.keyboard('{Enter}');
  await screen.findByText('Resumed.');
  expect(view['ollama/pull'].mock.calls).toEqual(
    ['pause', 'start'].map((action) => [{ server: lab.id, model: pull.model, action }]),
  );

  host.notify('ollama/pulls', { pulls: [pull] });
  host.notify('ollama/pulls', { pulls: [{ ...pull, state: 'done' }] });
  screen.getByText('fresh:latest is installed.');
  expect(document.activeElement).toBe(await button('Dismiss fresh:latest'));
});

it('stays with a server that has gone, and says so', async () => {
  const view = open([lab, local]);
  await screen.findByText(lab.hardware);
  view['ollama/destinations'].mockReturnValue({ destinations: [local], pulls: [] });
  view['ollama/library'].mockRejectedValue(new Error('The SSH host is not connected.'));
  host.notify('models/changed', {});
  await screen.findByText('The SSH host is not connected.');
  expect(screen.queryByText(lab.hardware)).toBeNull();
  await user.type(await field('Pull a model'), 'fresh{Enter}');
  expect(view['ollama/pull']).toHaveBeenCalledWith({ server: lab.id, model: 'fresh', action: 'start' });

  view['ollama/library'].mockReturnValue({ models: [] });
  await press('Retry');
  await screen.findByText('This server has no models yet.');
});

it('offers to add a server where there is none', async () => {
  open([]);
  await button('Add provider…');
  expect(screen.queryByRole('textbox')).toBeNull();
});
