import { fireEvent, render, screen, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, it, vi } from 'vitest';
import type { RemoteHost } from '../../../shared/contract/remote';
import { eventually } from '../../../shared/testing/waiting';
import { firstChat } from '../../testing/composer';
import { deferred } from '../../testing/deferred';
import { host } from '../../testing/host';
import { RemoteDialog } from './remote-dialog';

const user = userEvent.setup({ delay: null });
const press = async (name: string) => user.click(await screen.findByRole('button', { name }));
const profile = { id: 'gpu', host: 'gpu.test', port: 22, username: 'ada', auth: 'agent', ollamaPort: 11434 } as const;
const listOf = (changes: Partial<RemoteHost> = {}) => ({
  hosts: [{ profile, state: 'disconnected' as const, hardware: [], ...changes }],
  problems: [],
});

function open(list = listOf()) {
  host.handle({ 'remote/list': () => list });
  render(<RemoteDialog chatId={firstChat} close={() => {}} />);
}

function type(label: string, value: string) {
  const field = [...document.querySelectorAll('vscode-textfield')].find((element) => element.label === label)!;
  field.value = value;
  fireEvent.input(field);
}

it('follows a connection with one button, and shows its GPUs and its end as text', async () => {
  const attempt = deferred<void>();
  const [connect, disconnect] = [vi.fn(() => attempt.promise), vi.fn()];
  host.handle({ 'remote/connect': connect, 'remote/disconnect': disconnect });
  open();
  await press('Connect gpu');
  await eventually(() => expect(connect).toHaveBeenCalledWith({ id: 'gpu' }));
  const button = screen.getByRole('button', { name: 'Connect gpu' });

  host.notify('remote/changed', listOf({ state: 'asking' }));
  expect(screen.getByRole('button', { name: 'Cancel gpu' })).toBe(button);
  button.blur();
  attempt.resolve();
  await eventually(() => expect(document.activeElement).toBe(button));

  host.notify('remote/changed', listOf({ state: 'connected', hardware: ['<b>T4</b> · 5% load'] }));
  expect(screen.getByRole('status').textContent).toBe('gpu: Connected');
  screen.getByText('<b>T4</b> · 5% load');
  await press('Disconnect gpu');
  await eventually(() => expect(disconnect).toHaveBeenCalledOnce());

  host.notify('remote/changed', listOf({ problem: 'The connection to gpu was lost.' }));
  expect(screen.getByRole('alert').textContent).toBe('The connection to gpu was lost.');
});

it('keeps what was typed when a new host is refused, and names it after its address', async () => {
  const save = vi.fn().mockRejectedValueOnce(new Error('The SSH port must be a whole number.'));
  host.handle({ 'remote/save': save });
  open({ hosts: [], problems: ['"old" in outrigger.remoteHosts: The host is missing.'] });
  await screen.findByText(/"old" in outrigger.remoteHosts/);
  await press('Add host…');
  type('Host', 'gpu.test');
  type('User', 'ada');
  type('SSH port', '2x');
  await press('Save');
  expect((await screen.findByRole('alert')).textContent).toContain('whole number');
  expect(save.mock.lastCall![0].entry.port).toBe('2x');

  type('SSH port', '2222');
  await press('Save');
  await eventually(() => expect(screen.queryByRole('dialog', { name: 'Add host' })).toBeNull());
  expect(save).toHaveBeenLastCalledWith({
    entry: { id: 'gpu.test', host: 'gpu.test', port: 2222, username: 'ada', auth: 'agent', keyFile: '' },
  });
});

it('saves an edit in the place of the old name, and warns that it disconnects', async () => {
  const save = vi.fn();
  host.handle({ 'remote/save': save });
  open(listOf({ state: 'connected' }));
  await press('Edit gpu');
  screen.getByText(/disconnects this host/);
  type('Name', 'rig');
  await press('Save');
  await eventually(() =>
    expect(save).toHaveBeenCalledWith({ entry: { ...profile, id: 'rig', keyFile: '' }, replaces: 'gpu' }),
  );
});

it.each([
  ['remote/remove', ['Remove gpu'], 'Remove'],
  ['remote/forget-key', ['Edit gpu', 'Forget host key…'], 'Forget'],
])('asks before %s', async (request, way, verb) => {
  const handler = vi.fn();
  host.handle({ [request]: handler });
  open(listOf({ hostKey: 'ssh-ed25519 SHA256:abc' }));
  for (const name of way) await press(name);
  const go = await within(screen.getByRole('alertdialog')).findByRole('button', { name: verb });
  expect(handler).not.toHaveBeenCalled();
  await user.click(go);
  await eventually(() => expect(screen.queryByRole('alertdialog')).toBeNull());
  expect(handler).toHaveBeenCalledWith({ id: 'gpu' });
});
