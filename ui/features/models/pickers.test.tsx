import { screen, within } from '@testing-library/react';
import { expect, it, vi } from 'vitest';
import { chatStatus, openComposer } from '../../testing/composer';
import { deferred } from '../../testing/deferred';
import { host } from '../../testing/host';
import { modelsFeature } from '.';
import { catalog, choice } from './testing/catalog';

const known = [
  choice('Deep', { efforts: ['low', 'high', 'max'], defaultEffort: 'low' }),
  choice('Plain', { server: 'two.test', needsKey: true }),
  choice('Quick', { efforts: ['low', 'high'], defaultEffort: 'low' }),
];
const optionNames = () => screen.getAllByRole('option').map((option) => option.getAttribute('aria-label'));

async function openPickers(selection = {}, list = () => catalog(known)) {
  const select = vi.fn();
  const handlers = { 'models/list': list, 'chat/select': select };
  const page = await openComposer({ features: [modelsFeature], status: { selection }, handlers });
  async function open(name) {
    await page.user.click(await screen.findByRole('button', { name }));
    await screen.findByRole('dialog');
  }
  return { ...page, open, chosen: () => select.mock.lastCall[0].selection };
}

it('lists known models at once, by server, and keeps the highlight when discovery adds more', async () => {
  const discovery = deferred();
  const { user, open, chosen } = await openPickers({}, ({ discover }) =>
    discover ? discovery.promise : catalog(known),
  );
  await open('Model: Deep');
  expect(optionNames()).toEqual(['Deep', 'Quick', 'Plain, needs a key', 'Add provider…', 'Manage Ollama models…']);
  expect(within(screen.getByRole('group', { name: 'two.test' })).getAllByRole('option')).toHaveLength(1);
  await user.keyboard('{ArrowDown}{ArrowDown}');

  const found = Array.from({ length: 500 }, (_, number) => choice(`found-${number}`));
  discovery.resolve(catalog([...known, ...found], { problems: [{ server: 'dead.test', message: 'No answer.' }] }));
  expect(await screen.findByText('dead.test: No answer.')).toBeVisible();
  expect(screen.getByText('found-499')).toBeInTheDocument();
  await user.keyboard('{Enter}');
  expect(chosen()).toEqual({ model: 'Plain' });
});

it('states the prices, window and abilities that are known, and filters by them', async () => {
  const listed = [
    choice('Paid', { prices: { input: 0.075, output: 15 }, window: 200_000, abilities: ['tools', 'vision'] }),
    choice('Gift', { prices: { input: 0, output: 0 }, abilities: ['tools'] }),
    choice('Unknown'),
  ];
  const { user, open } = await openPickers({}, () => catalog(listed));
  await open('Model: Paid');
  const paid = 'Paid, $0.075 in, $15 out · 200k window · tools · vision';
  expect(optionNames().slice(0, -2)).toEqual([paid, 'Gift, Free · tools', 'Unknown']);
  expect(screen.getByText('Prices are for a million tokens.')).toBeVisible();
  await user.keyboard('free tools');
  expect(optionNames().slice(0, -2)).toEqual(['Gift, Free · tools']);
});

it('keeps an effort only when the new model offers it', async () => {
  const { user, open, chosen } = await openPickers({ effort: 'high' });
  await open('Model: Deep');
  await user.keyboard('quick{Enter}');
  expect(chosen()).toEqual({ model: 'Quick', effort: 'high' });

  host.notify('chat/status', chatStatus({ selection: { effort: 'max' } }));
  await open('Model: Deep');
  await user.click(screen.getByRole('option', { name: 'Quick' }));
  expect(chosen()).toEqual({ model: 'Quick' });
});

it('offers efforts only for a model that has them', async () => {
  const { user, open, chosen } = await openPickers({ model: 'Quick' });
  await open('Reasoning effort: Low');
  expect(optionNames()).toEqual(['Low, default', 'High']);
  await user.keyboard('{ArrowDown}{Enter}');
  expect(chosen()).toEqual({ model: 'Quick', effort: 'high' });

  host.notify('chat/status', chatStatus({ selection: { model: 'Plain' } }));
  expect(screen.queryByRole('button', { name: /Reasoning effort/ })).toBeNull();
});

it('keeps showing a model that has gone missing, with its problem', async () => {
  const { open } = await openPickers({ model: 'Quick' });
  await screen.findByRole('button', { name: 'Model: Quick' });
  host.handle({ 'models/list': ({ selected }) => catalog([known[0], choice(selected, { problem: 'It is gone.' })]) });
  host.notify('models/changed', {});

  expect(await screen.findByText('It is gone.')).toBeVisible();
  await open('Model: Quick');
  expect(screen.getByRole('option', { selected: true })).toHaveAccessibleName('Quick, It is gone.');
});

it('leads to the provider form when nothing matches', async () => {
  const { user, open } = await openPickers();
  await open('Model: Deep');
  await user.keyboard('zzz');
  expect(screen.getByText('Nothing matches.')).toBeVisible();
  await user.keyboard('{Enter}');
  expect(await screen.findByRole('dialog', { name: 'Add provider' })).toBeVisible();
});

it('shows an effort that the model no longer offers, so that Auto can replace it', async () => {
  const { user, open, chosen } = await openPickers({ model: 'Plain', effort: 'high' });
  await open('Reasoning effort: High');
  await user.click(screen.getByRole('option', { name: /^Auto/ }));
  expect(chosen()).toEqual({ model: 'Plain', effort: 'auto' });
});
