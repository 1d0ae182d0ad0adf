import { act, screen, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { compactCount, dollars } from '../../../shared/amounts';
import { useChat } from '../../shell/chat-store';
import { useDialog } from '../../shell/dialogs';
import { announcements, chatStatus, environment, openComposer, secondChat } from '../../testing/composer';
import { host } from '../../testing/host';
import { showChat } from '../../transcript/testing/transcript';
import { usageFeature } from '.';
import { contextInFull, costInShort, gapsIn, tokensInShort } from './wording';

const none = { requests: 2, unreported: 0, unpriced: 0 };
const tally = { ...none, inputTokens: 12_000, outputTokens: 417, cacheReadTokens: 9000, cost: 0.25 };
const counts = { steps: 2, subagentSteps: 0, compactions: 0, argumentTokens: 10, resultTokens: 1200 };
const turn = { row: 0, tally, ...counts, milliseconds: 4200, models: ['Small'], requestId: 'req-1' };
const usage = {
  turn,
  chat: { ...tally, requests: 9, unreported: 1 },
  context: { tokens: 25_000, window: 100_000, reserve: 4096 },
};
const showTokens = (showTokenCounts) =>
  act(() => useChat.setState({ environment: { ...environment, showTokenCounts } }));

test('figures are compact, and only zero reads as zero', () => {
  expect([0, 999, 12_417, 999_960, 2_500_000].map(compactCount)).toEqual(['0', '999', '12.4k', '1M', '2.5M']);
  expect([0, 0.00002, 0.0123, 0.25, 1234.5].map((amount) => dollars(amount))).toEqual([
    '$0.00',
    '<$0.0001',
    '$0.0123',
    '$0.25',
    '$1,234.50',
  ]);
});

test('≈ marks an estimate and * a partial sum, and what is missing is not zero', () => {
  const both = (sum) => [tokensInShort(sum), costInShort(sum)];
  expect(both(tally)).toEqual(['12.4k tokens', '$0.25']);
  expect(both({ ...tally, unreported: 1, unpriced: 1, isCostEstimated: true })).toEqual(['12.4k* tokens', '≈$0.25*']);
  expect(both({ ...tally, lacksStart: true })).toEqual(['12.4k* tokens', '$0.25*']);
  expect(both({ ...none, inputTokens: 0, outputTokens: 0, cost: 0 })).toEqual(['0 tokens', '$0.00']);
  expect(both({ ...none, unreported: 2, unpriced: 2 })).toEqual([undefined, undefined]);
  expect(gapsIn({ ...tally, unpriced: 1 }, true)).toEqual(['* The full cost of 1 of 2 requests is unknown.']);
  expect(contextInFull({ tokens: 1500 })).toBe('≈1,500 tokens, limit unknown.');
});

test('the bar opens exact figures and the context, says nothing aloud, and leaves with its chat', async () => {
  const copy = vi.fn();
  const answer = ({ chatId }) => (chatId === secondChat ? { chat: { ...none, requests: 0 } } : usage);
  const { user, switchTo } = await openComposer({
    features: [usageFeature],
    handlers: { 'usage/chat': answer, 'editor/copy': copy },
  });
  showTokens(true);
  const name = /^Usage of the last turn: ?Small.*2 steps.*\$0\.25.*4\.2 s.*This chat: ?12\.4k ?\(partial\) tokens$/;
  await user.click(await screen.findByRole('button', { name }));
  const dialog = await screen.findByRole('dialog', { name: 'Usage' });
  expect(dialog.textContent).toMatch(/Tokens12,417Input12,000Read from cache9,000Output417/);
  expect(dialog.textContent).toContain('* No full token report came for 1 of 9 requests.');
  await user.click(within(dialog).getByRole('button', { name: 'Copy request ID' }));
  expect(copy).toHaveBeenCalledWith({ text: 'req-1' });

  showTokens(false);
  expect(document.body.textContent).not.toMatch(/token|12[.,]4|25%/i);
  expect(dialog.textContent).toContain('$0.25, as reported');
  showTokens(true);
  await user.click(within(dialog).getByRole('button', { name: 'Close' }));
  await user.click(
    screen.getByRole('button', { name: /^Context: ?about ?25%$/, description: /≈25,000 of 100,000 tokens.*4,096/ }),
  );
  expect(useDialog.getState().name).toBe('context');
  expect(announcements()).toEqual([]);
  switchTo(secondChat);
  expect(screen.queryByRole('button', { name: /^Usage/ })).toBeNull();
});

test('the bar counts no steps while the first is under way', async () => {
  const begun = { ...turn, steps: 0, models: [], tally: { ...none, requests: 0 } };
  await openComposer({
    features: [usageFeature],
    handlers: { 'usage/chat': () => ({ ...usage, turn: begun }) },
    status: { activity: { kind: 'requesting' } },
  });
  const bar = await screen.findByRole('button', { name: /^Usage of the last turn: ?First step$/ });
  host.notify('chat/status', chatStatus());
  expect(bar.textContent).toContain('0 steps');
});

test('each turn has a line that opens, from one request for the page, and a finished call has its footprint', async () => {
  const message = { kind: 'user', text: 'Go', attachments: [] };
  const call = {
    kind: 'tool',
    tool: 'files/read',
    title: 'Read a',
    state: 'completed',
    argumentTokens: 10,
    resultTokens: 1200,
  };
  const turns = vi.fn(() => [turn, { ...turn, row: 2, tally: { ...none, unreported: 2, unpriced: 2 } }]);
  host.handle({ 'usage/chat': () => ({ ...usage, turn: { ...turn, row: 3 } }), 'usage/turns': turns });
  showTokens(true);
  await showChat([message, call, message, message]);
  await screen.findByRole('button', { name: /^Turn usage: ?Tokens unavailable$/ });
  const [first, card] = screen.getAllByRole('article');
  await userEvent.click(
    within(first).getByRole('button', { name: /^Turn usage: ?12\.4k tokens · \$0\.25$/, expanded: false }),
  );
  await within(first).findByText('≈1,200');
  expect(card.textContent).toContain('≈1.2k tokens');
  expect(turns).toHaveBeenCalledOnce();
  showTokens(false);
  expect(screen.getByRole('feed').textContent).not.toMatch(/token|≈/i);
});
