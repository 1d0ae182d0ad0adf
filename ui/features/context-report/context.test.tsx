import { fireEvent, screen, within } from '@testing-library/react';
import { expect, it } from 'vitest';
import { openComposer } from '../../testing/composer';
import { host } from '../../testing/host';
import { contextFeature } from '.';

const report = {
  isPreview: false,
  window: 16_000,
  reserve: 4000,
  addedSince: 100,
  parts: [
    { kind: 'rules', tokens: 3000, items: [{ name: '<b>AGENTS.md', tokens: 3000 }] },
    { kind: 'system', tokens: 1000, items: [] },
  ],
  leftOut: [{ name: 'AGENTS.md was cut.' }],
};

async function open(answer) {
  await openComposer({ features: [contextFeature], handlers: { 'context/report': answer } });
  host.notify('view/open-dialog', { name: 'context' });
}

const rowsOf = async (name) =>
  within(await screen.findByRole('table', { name }))
    .getAllByRole('rowheader')
    .map((header) => `${header.textContent.trim()}: ${header.nextSibling.textContent}`);

it('accounts for the whole window, and opens a part', async () => {
  await open(() => report);
  fireEvent.click(await screen.findByRole('button', { name: 'Rules', expanded: false }));
  expect(await rowsOf('In the window')).toEqual([
    'System prompt: ≈1,000',
    'Rules: ≈3,000',
    '<b>AGENTS.md: ≈3,000',
    'Added since: ≈100',
    'Free: ≈7,900',
    'Reserved for the reply: 4,000',
  ]);
  expect(await rowsOf('Left out')).toEqual(['AGENTS.md was cut.: ']);
  screen.getByRole('region', { name: 'The last request held ≈4,000 tokens, 25% of the window of 16,000.' });
});

it.each([
  [{ window: undefined }, /limit is unknown/],
  [{ window: 8000 }, /≈100 tokens more than fits/],
])('claims no free room for %j', async (change, text) => {
  await open(() => ({ ...report, ...change }));
  await screen.findByText(text);
  expect((await rowsOf('In the window')).join()).not.toContain('Free');
});

it('names the cause when the chat cannot be read', async () => {
  await open(() => Promise.reject(new Error('The disk is gone.')));
  expect((await screen.findByText('The disk is gone.')).closest('[role=alert]')).not.toBeNull();
});
