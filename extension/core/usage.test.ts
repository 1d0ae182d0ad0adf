import { expect, test } from 'vitest';
import { partialUsage, pricedUsage } from './usage';

const identity = { provider: 'openai-compatible', endpoint: 'https://gateway.example/v1', model: 'm' };
const prices = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
const priced = (usage, modelPrices?) => pricedUsage({ usage }, { label: 'M', identity, prices: modelPrices });
const tokens = { inputTokens: 1_000_000, outputTokens: 100_000 };
const cached = { ...tokens, cacheReadTokens: 600_000, cacheWriteTokens: 200_000 };

test.for([
  ['fresh input', tokens, prices, 4.5],
  ['cached input at its own prices', cached, prices, 0.6 + 0.18 + 0.75 + 1.5],
  ['cached input that has no price as other input', cached, { input: 3, output: 15 }, 4.5],
  ['a long prompt', tokens, { ...prices, longPrompt: { aboveTokens: 999_999, input: 6, output: 30 } }, 9],
  ['a prompt at the threshold', tokens, { ...prices, longPrompt: { aboveTokens: 1e6, input: 6, output: 30 } }, 4.5],
  ['a free model', tokens, { input: 0, output: 0 }, 0],
])('prices %s, as an estimate', ([, usage, rates, cost]) => {
  expect(priced(usage, rates)).toMatchObject({ cost: expect.closeTo(cost, 9), isCostEstimated: true });
});

test.for([0.25, 0])('a reported cost of %d wins over the prices', (cost) => {
  expect(priced({ ...tokens, cost }, prices)).toEqual({ ...tokens, cost, model: 'M', provider: 'gateway.example' });
});

test('the cost stays unknown without prices, or without both counts', () => {
  for (const usage of [priced(tokens), priced({ inputTokens: 5 }, prices), priced(undefined, prices)]) {
    expect(usage).not.toHaveProperty('cost');
  }
});

test('a figure that cannot be an amount is not a report, so it cannot lower a total', () => {
  expect(priced({ inputTokens: Number.NaN, outputTokens: -1, cost: -9 }, prices)).toEqual({
    model: 'M',
    provider: 'gateway.example',
  });
});

test('the zeros that a gateway opens a stream with are no report of a request that then breaks off', () => {
  const usage = partialUsage({ usage: { inputTokens: 0, outputTokens: 0 } }, { label: 'M', identity, prices });
  expect(usage).toEqual({ model: 'M', provider: 'gateway.example', isPartial: true });
});
