import { fireEvent, screen } from '@testing-library/react';
import { expect, it, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { openComposer } from '../../testing/composer';
import { host } from '../../testing/host';
import { mcpFeature } from '.';

const waiting = {
  id: 'w',
  name: 'db',
  file: '.mcp.json',
  state: 'needs-consent',
  digest: 'a',
  facts: { Runs: 'run\u202e' },
};

async function open(server, handlers = {}) {
  const inventory = { servers: [server], problems: ['.vscode/mcp.json: Line 2 is not valid JSON.'] };
  await openComposer({ features: [mcpFeature], handlers: { 'mcp/list': () => inventory, ...handlers } });
  host.notify('view/open-dialog', { name: 'mcp' });
  await screen.findByText(inventory.problems[0]!);
  return (change: object) => {
    inventory.servers = [{ ...server, ...change }];
    host.notify('mcp/changed', {});
  };
}

const buttons = () => [...document.querySelectorAll('.button-row vscode-button')].map((each) => each.textContent);

it('shows hidden characters, and takes no consent to what changed unnoticed', async () => {
  const allow = vi.fn();
  const change = await open(waiting, { 'mcp/allow': allow });
  screen.getByText('U+202E');
  expect(buttons()).toEqual(['Allow', 'Refuse']);
  change({ digest: 'b', facts: { Runs: 'other' } });
  await screen.findByText('other');
  expect(screen.queryByText('Allow')).toBeNull();
  fireEvent.click(screen.getByText('I have read it'));
  fireEvent.click(await screen.findByText('Allow'));
  await eventually(() => expect(allow.mock.lastCall?.[0]).toEqual({ id: 'w', digest: 'b' }));
});

it('shows a failure with its log as text, and offers what fits each state', async () => {
  const change = await open({ ...waiting, state: 'failed', problem: 'It exited.', log: '<b>No config' });
  screen.getByText('It exited.');
  screen.getByText('<b>No config');
  expect(buttons()).toEqual(['Retry', 'Withdraw consent']);
  change({ state: 'ready', file: undefined, keeps: 'credentials', counts: { tools: 1, resources: 0, prompts: 2 } });
  await screen.findByText('1 tool, 2 prompts');
  expect(buttons()).toEqual(['Reconnect', 'Probe', 'Sign out']);
  change({ state: 'ready', file: undefined, needsMoreScope: true });
  await screen.findByText('Sign in');
  expect(buttons()).toEqual(['Sign in', 'Probe']);
});
