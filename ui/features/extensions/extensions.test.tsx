import { fireEvent, render, screen, within } from '@testing-library/react';
import { expect, it, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { openComposer } from '../../testing/composer';
import { host } from '../../testing/host';
import { extensionsFeature } from '.';
import { ToolCard } from './tool-card';

async function open(access, handlers = {}) {
  await openComposer({
    features: [extensionsFeature],
    handlers: { 'extensions/list-access': () => access, ...handlers },
  });
  host.notify('view/open-dialog', { name: 'model-access' });
}

const factsOf = async (name: string) =>
  within(await screen.findByRole('region', { name }))
    .getAllByRole('definition')
    .map(({ textContent }) => textContent);

it('shows each caller’s usage, never an unknown figure as zero, and follows a revocation', async () => {
  const usage = { requests: 3, unreported: 1, unpriced: 3, inputTokens: 1200, outputTokens: 40 };
  const one = { id: 'acme.one', name: '<b>One', isAllowed: true, usage };
  const set = vi.fn(({ isAllowed }) => void (one.isAllowed = isAllowed));
  await open(
    { callers: [one, { id: 'acme.two', name: 'acme.two', isAllowed: false }] },
    { 'extensions/set-access': set },
  );
  expect(await factsOf('acme.one')).toEqual(['Allowed', '3', 'At least 1,200', 'At least 40', 'Unknown']);
  expect(await factsOf('acme.two')).toEqual(['Not allowed', '0']);
  screen.getByText('<b>One');

  fireEvent.click(screen.getByText('Revoke'));
  await eventually(() => expect(set).toHaveBeenCalledWith({ id: 'acme.one', isAllowed: false }));
  host.notify('extensions/changed', {});
  await screen.findByLabelText('Allow acme.one');
});

it('offers to start over from a damaged record, and shows why that failed', async () => {
  const reset = () => Promise.reject(new Error('The disk is full.'));
  await open({ callers: [], problem: { kind: 'damaged', message: 'Damaged.' } }, { 'extensions/reset-access': reset });
  fireEvent.click(await screen.findByText('Start over'));
  expect((await screen.findByText('The disk is full.')).closest('[role=alert]')).not.toBeNull();
});

it('a card says when the origin is unknown, and when it shows only a part of the input', () => {
  const data = { fields: [['text', 'Long…']], isShortened: true };
  const { container } = render(<ToolCard card={{ kind: 'extension-tool', data }} />);
  expect(container.textContent).toMatch(/unknown origin.*textLong….*shortened/);
});
