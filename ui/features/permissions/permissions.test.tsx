import { screen } from '@testing-library/react';
import { expect, it, vi } from 'vitest';
import { environment, firstChat, openComposer, secondChat } from '../../testing/composer';
import { host } from '../../testing/host';
import { permissionsFeature } from '.';

const find = (role: string, name: string | RegExp) => screen.findByRole(role, { name });

async function open({ state = {}, status = {}, handlers = {} } = {}) {
  const setScope = vi.fn();
  const page = await openComposer({
    features: [permissionsFeature],
    status,
    handlers: {
      'permissions/state': () => ({ mode: 'ask', defaultMode: 'ask', hasMachine: true, ...state }),
      'permissions/set-scope': setScope,
      'editor/active': () => ({ kind: 'file', uri: 'file:///p/src/a.ts', path: 'src/a.ts' }),
      ...handlers,
    },
  });
  return { ...page, setScope };
}

it('is a lock that opens nothing in an untrusted workspace, and is gone without a folder', async () => {
  const { user } = await open();
  host.notify('view/environment', { ...environment, toolsUnavailable: 'untrusted' });
  await user.click(await find('button', /^Approval: Ask first, locked/));
  expect(screen.queryByRole('dialog')).toBeNull();
  host.notify('view/environment', { ...environment, toolsUnavailable: 'no-folder' });
  expect(screen.queryByRole('button', { name: /^Approval/ })).toBeNull();
});

it('reaches for the machine only after a confirmation', async () => {
  const { user, setScope } = await open();
  for (const answer of ['Cancel', 'Allow reading']) {
    expect(setScope).not.toHaveBeenCalled();
    await user.click(await find('button', 'Approval: Ask first'));
    await user.click(await find('option', /^Whole machine/));
    await user.click(await find('button', answer));
  }
  expect(setScope.mock.calls).toEqual([[{ chatId: firstChat, scope: { kind: 'machine' } }]]);
});

it('offers the mode, but no other scope, while the chat runs', async () => {
  const { user } = await open({
    status: { activity: { kind: 'streaming' }, selection: { scope: { kind: 'machine' } } },
  });
  await user.click(await find('button', 'Access: Whole machine'));
  await find('option', /^Auto/);
  expect(screen.queryByRole('option', { name: /^(Workspace|Only|One file)/ })).toBeNull();
  expect(screen.getByText('Access cannot change while the agent works.')).toBeVisible();
});

it('lists rules by source with their reach, and shows why one could not be revoked', async () => {
  const rules = [
    { tool: 'web/fetch', source: 'https://one.test', action: 'deny' },
    { tool: 'a/write', action: 'allow', chatId: firstChat },
    { tool: 'a/write', action: 'allow', chatId: secondChat, chatTitle: 'Second' },
  ];
  const setRule = vi.fn().mockRejectedValue(new Error('No space left.'));
  const { user } = await open({
    handlers: { 'permissions/rules': () => ({ tools: [], rules }), 'permissions/set-rule': setRule },
  });
  host.notify('view/open-dialog', { name: 'permissions' });
  await user.click(await find('button', /^Revoke web\/fetch/));
  expect([...document.querySelectorAll('h4, li')].map((line) => line.textContent)).toEqual([
    'Built-in tools',
    'a/write Always allow in this chat',
    'a/write Always allow in another chat, “Second”',
    'https://one.test',
    'web/fetch Always deny in this workspace',
  ]);
  expect(setRule).toHaveBeenCalledWith({ tool: 'web/fetch', source: 'https://one.test' });
  expect(await screen.findByRole('alert')).toHaveTextContent('No space left.');
});

it('shows damage, and starts over only when told to', async () => {
  const reset = vi.fn();
  const { user } = await open({
    state: { problem: { kind: 'damaged', message: 'It is damaged.' } },
    handlers: { 'permissions/rules': () => ({ tools: [], rules: [] }), 'permissions/reset': reset },
  });
  host.notify('view/open-dialog', { name: 'permissions' });
  expect(await find('dialog', 'Tool permissions')).toHaveTextContent('It is damaged. Every tool call asks');
  expect(reset).not.toHaveBeenCalled();
  await user.click(await find('button', 'Start over'));
  expect(reset).toHaveBeenCalledOnce();
});
