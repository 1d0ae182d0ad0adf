import { screen } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import type { AgentListing } from '../../../shared/agents';
import { firstChat, messageBox, openComposer } from '../../testing/composer';
import { agentsFeature } from '.';
import { useAgents } from './store';

const skill = { id: 'notes', name: 'Release notes', description: '', tags: [], examples: ['Draft the notes'] };
const scribe = { name: 'scribe', label: 'Scribe 12', origin: 'https://a.example', description: '', skills: [skill] };

async function open(listing: AgentListing, status = {}) {
  const [route, list] = [vi.fn(), vi.fn(() => listing)];
  const handlers = { 'agents/list': list, 'agents/route': route };
  const composer = await openComposer({ features: [agentsFeature], handlers, status });
  await eventually(() => expect(useAgents.getState().agents).toEqual(listing.agents));
  return { ...composer, route, list };
}

test('# picks a skill, and leaves the box empty', async () => {
  const { user, route, send } = await open({ agents: [scribe], skipped: [] });
  await user.keyboard('#rel{Enter}');
  expect(route.mock.calls[0]![0]).toEqual({ chatId: firstChat, name: 'scribe', skillId: 'notes' });
  expect(messageBox()).toHaveValue('');
  expect(send).not.toHaveBeenCalled();
});

test.each(['#12', '# Scribe', '##', '#include', 'see #scribe'])('%s is sent as it is', async (text) => {
  const { user, route, send } = await open({ agents: [scribe], skipped: [] });
  await user.keyboard(`${text}{Enter}`);
  expect(send).toHaveBeenCalledWith(expect.objectContaining({ text }));
  expect(route).not.toHaveBeenCalled();
});

test('with no agent, # leads to the causes and to Refresh', async () => {
  const { user, list } = await open({ agents: [], skipped: ['Entry 1 is broken.'] });
  await user.keyboard('#{Enter}');
  await screen.findByText('Entry 1 is broken.');
  list.mockReturnValue({ agents: [scribe], skipped: [] });
  await user.click(screen.getByText('Refresh'));
  expect(await screen.findByRole('option', { name: /Release notes/ })).toBeVisible();
});

test('an example fills the box, and the chip ends the route', async () => {
  const selection = { agents: { route: { name: 'scribe', label: 'Scribe' } } };
  const { user, route } = await open({ agents: [scribe], skipped: [] }, { selection });
  await user.click(await screen.findByRole('button', { name: 'Draft the notes' }));
  expect(messageBox()).toHaveValue('Draft the notes');
  await user.click(screen.getByRole('button', { name: 'Stop sending to Scribe' }));
  expect(route.mock.calls[0]![0]).toEqual({ chatId: firstChat });
  expect(messageBox()).toHaveFocus();
});
