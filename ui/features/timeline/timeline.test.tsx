import { act, screen, waitFor, within } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { useChat } from '../../shell/chat-store';
import { announcements, environment, openComposer } from '../../testing/composer';
import { host } from '../../testing/host';
import { timelineFeature } from '.';
import { legible } from './track';

const entries = Array.from({ length: 800 }, (_, index) => ({
  lane: 'model',
  label: `Step ${index + 1}`,
  start: 10 * index,
  end: 10 * index + (index === 500 ? 10 : 5),
  waits: [],
  tokens: { input: index === 300 ? 9000 : 100, output: 1 },
}));
const turn = {
  row: 4,
  previous: 0,
  message: '<b>Go</b>',
  outcome: 'completed',
  milliseconds: 8000,
  steps: 800,
  stretches: [
    { lane: 'model', start: 0, end: 2000 },
    { lane: 'user', start: 2000, end: 8000 },
  ],
  entries,
  tokens: { input: 9000, cached: 6000, output: 1000 },
  unreported: 1,
};

async function open(answer) {
  vi.spyOn(Element.prototype, 'clientHeight', 'get').mockReturnValue(360);
  const page = await openComposer({ features: [timelineFeature], handlers: { 'timeline/turn': answer } });
  act(() => useChat.setState({ environment: { ...environment, showTokenCounts: true } }));
  host.notify('view/open-dialog', { name: 'timeline' });
  return { ...page, dialog: await screen.findByRole('dialog', { name: 'Timeline' }) };
}

const active = () => document.getElementById(screen.getByRole('listbox').getAttribute('aria-activedescendant')!)!;

test('the picture is also words, and a long turn is walked by key with few rows drawn', async () => {
  const { dialog, user } = await open(() => turn);
  expect(dialog.textContent).toContain('Model2.0 s 25%Tools0 ms 0%Waiting for you6.0 s 75%');
  expect(dialog.textContent).toContain(
    'Cached input6k 60%New input3k 30%Output1k 10%No full report came for 1 request.',
  );
  await waitFor(() => expect(announcements(dialog)).toEqual(['<b>Go</b>: 8.0 s, 800 steps, 0 calls.']));
  expect(document.activeElement).toBe(screen.getByRole('listbox'));
  await user.keyboard('{End}{ArrowUp}');
  expect(active()).toHaveAccessibleName('Step 799, 5 ms from 8.0 s, 100 tokens in, 1 token out');
  expect([active().ariaPosInSet, active().ariaSetSize]).toEqual(['799', '800']);
  expect(screen.getAllByRole('option').length).toBeLessThan(30);

  await user.click(screen.getByRole('button', { name: 'Slowest' }));
  expect(active()).toHaveAccessibleName(/^Step 501,/);
  await user.click(screen.getByRole('button', { name: 'Most tokens' }));
  expect(active()).toHaveAccessibleName(/^Step 301,/);
  act(() => useChat.setState({ environment }));
  expect(dialog.innerHTML).not.toMatch(/tok/i);
});

test('a crowded lane is drawn as high as its share of the time', () => {
  const quarters = Array.from({ length: 300 }, (_, step) => ({ start: 4 * step, end: 4 * step + 1 }));
  expect(legible(quarters, 2400).map(({ height }) => height)).toEqual(Array(30).fill(0.25));
  expect(legible(quarters.slice(0, 5), 2400)).toEqual(quarters.slice(0, 5));
});

test('the arrows lead to other turns and keep the focus', async () => {
  const first = { ...turn, row: 0, previous: undefined, next: 4, message: 'First' };
  const { dialog, user } = await open(({ row }) => (row === 0 ? first : turn));
  const back = screen.getByRole('button', { name: 'Previous turn' });
  await user.click(back);
  await within(dialog).findByText('First');
  expect([document.activeElement, back.ariaDisabled]).toEqual([back, 'true']);
});

test('a running turn is followed to its end, and announced once', async () => {
  const answer = vi.fn(() => turn).mockReturnValueOnce({ ...turn, outcome: 'running', milliseconds: 7000 });
  const { dialog } = await open(answer);
  await within(dialog).findByText('8.0 s · 800 steps · 0 calls', {}, { timeout: 20_000 });
  expect(answer.mock.calls.map(([{ row }]) => row)).toEqual([undefined, 4]);
  expect(announcements(dialog).join()).not.toContain('8.0 s');
});

test.each([
  [() => undefined, 'No turn has run here yet.'],
  [() => Promise.reject(new Error('The disk is gone.')), 'The disk is gone.'],
])('it says why there is no picture', async (answer, words) => {
  expect((await open(answer)).dialog.textContent).toContain(words);
});
