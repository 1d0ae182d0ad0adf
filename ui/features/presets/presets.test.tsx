import { fireEvent, screen, within } from '@testing-library/react';
import { expect, it, vi } from 'vitest';
import type { ListedPreset } from '../../../shared/contract/presets';
import { eventually } from '../../../shared/testing/waiting';
import { announcements, chatStatus, firstChat, openComposer } from '../../testing/composer';
import { host } from '../../testing/host';
import { presetsFeature } from '.';

const setup = { name: 'Reviewer', model: 'big', effort: 'high', guidance: '<b>Find</b> bugs.' } as const;
const reviewer: ListedPreset = { id: '1', setup, modelLabel: 'Big', problems: [] };

async function open(name: string, presets: ListedPreset[], handlers = {}) {
  const page = await openComposer({
    features: [presetsFeature],
    handlers: { 'presets/list': () => ({ presets }), ...handlers },
  });
  host.notify('view/open-dialog', { name });
  const press = async (label: string) => page.user.click(await screen.findByRole('button', { name: label }));
  return { ...page, press };
}

it('applies what it previews, and shows the new version after a refusal', async () => {
  const presets = [reviewer];
  const apply = vi.fn().mockImplementationOnce(() => {
    presets[0] = { ...reviewer, setup: { ...setup, guidance: 'Newer.' } };
    throw new Error('It has changed.');
  });
  const { press } = await open('presets', presets, { 'presets/apply': apply });
  await press('Reviewer Big · High');
  const preview = within(await screen.findByRole('alertdialog', { name: 'Reviewer' }));
  preview.getByText('<b>Find</b> bugs.');
  await press('Apply');
  await preview.findByText('It has changed.');
  preview.getByText('Newer.');
  await press('Apply');
  await eventually(() => expect(announcements()).toEqual(['Applied Reviewer.']));
  expect(apply.mock.calls.map(([{ previewed }]) => previewed.guidance)).toEqual([setup.guidance, 'Newer.']);
  expect(screen.queryByRole('dialog')).toBeNull();
});

it('does not offer to apply a broken preset, or any during a run', async () => {
  const broken = { ...reviewer, id: '2', setup: { ...setup, name: 'Old' }, problems: ['No skill is named "x".'] };
  const { press } = await open('presets', [reviewer, broken]);
  await press('Old No skill is named "x".');
  expect(await screen.findByRole('alertdialog')).toHaveTextContent('No skill is named "x".');
  expect(await screen.findByRole('button', { name: 'Apply' })).toHaveAttribute('aria-disabled', 'true');
  await press('Cancel');
  await press('Reviewer Big · High');
  expect(await screen.findByRole('button', { name: 'Apply' })).not.toHaveAttribute('aria-disabled');
  host.notify('chat/status', chatStatus({ activity: { kind: 'streaming' } }));
  expect(screen.getByRole('button', { name: 'Apply' })).toHaveAttribute('aria-disabled', 'true');
});

it('replaces a preset only by its button, and keeps what was typed after a refusal', async () => {
  const save = vi.fn().mockRejectedValueOnce(new Error('Too long.'));
  const draft = () => ({ setup: { name: '', model: 'small', effort: 'low' }, modelLabel: 'Small', problems: [] });
  const { user, press } = await open('save-preset', [reviewer], { 'presets/draft': draft, 'presets/save': save });
  await screen.findByText('Small');
  const guidance = screen.getByRole('textbox', { name: 'Guidance' });
  fireEvent.change(guidance, { target: { value: 'g'.repeat(4002) } });
  expect(guidance).toHaveAccessibleDescription('2 over the limit of 4,000 characters.');
  await user.type(screen.getByRole('textbox', { name: 'Name' }), 'reviewer{Enter}');
  await press('Replace');
  await screen.findByText('Too long.');
  expect(save.mock.calls).toMatchObject([[{ replaces: '1', setup: { name: 'reviewer', model: 'small' } }]]);
  expect(guidance).toHaveValue('g'.repeat(4002));
});

it('keeps the texts of the preset that it replaces, unless their field was touched', async () => {
  const save = vi.fn();
  const draft = () => ({ setup: { name: '', model: 'small', effort: 'low' }, modelLabel: 'Small', problems: [] });
  const saved = { ...reviewer, setup: { ...setup, output: 'A list.' } };
  const { user, press } = await open('save-preset', [saved], { 'presets/draft': draft, 'presets/save': save });
  await screen.findByText('Small');
  await user.type(screen.getByRole('textbox', { name: 'Name' }), 'Reviewer');
  expect(screen.getByRole('textbox', { name: 'Guidance' })).toHaveValue(setup.guidance);
  await user.clear(screen.getByRole('textbox', { name: 'Output preferences' }));
  await press('Replace');
  await eventually(() =>
    expect(save.mock.calls).toMatchObject([[{ setup: { guidance: setup.guidance, output: '' } }]]),
  );
});

it('shows the applied preset, and says why the command could not clear it', async () => {
  const clear = vi.fn().mockRejectedValue(new Error('The agent is still working.'));
  const status = { selection: { preset: setup } };
  await openComposer({ features: [presetsFeature], status, handlers: { 'presets/clear': clear } });
  await screen.findByRole('button', { name: 'Preset: Reviewer' });
  host.notify('presets/clear-asked', {});
  await screen.findByText('The agent is still working.');
  expect(clear.mock.calls).toEqual([[{ chatId: firstChat }]]);
});
