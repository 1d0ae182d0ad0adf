import { expect, test } from 'vitest';
import { chatRig, rowsOf } from '../../testing/chat-rig';

const wait = (seconds: number) => ({ 'retry-after': String(seconds) });
const over = 'Current cost: 10.2, Max budget: 10.0';

test.each([
  ['Your credit', { status: 402, message: 'This request requires more credits, or fewer max_tokens.' }],
  ['Your credit', { status: 400, message: 'Your credit balance is too low.' }],
  ['Your quota', { status: 429, code: 'insufficient_quota' }],
  ['Your quota', { status: 429, headers: wait(86_400) }],
  ['Your daily allowance', { status: 429, message: 'Rate limit exceeded: free-models-per-day', headers: wait(5) }],
  ['This key’s spending limit', { status: 403, message: 'Key limit exceeded (monthly limit).' }],
  ['This key’s budget', { status: 422, message: `Budget has been exceeded! Key=laptop ${over}` }],
  ['Your team’s budget', { status: 429, message: `Budget has been exceeded! Team=blue ${over}` }],
  ['Your budget', { status: 400, message: `Budget has been exceeded! User=u in Team=blue ${over}` }],
  ['Your budget', { status: 401, message: 'ExceededBudget: User=u over budget. Spend=2, Budget=1' }],
  ['This model’s budget', { status: 429, message: 'No deployments available - crossed budget: Exceeded budget' }],
])('"%s" is named, is not retried, and offers another model: %j', async (what, refusal) => {
  const { server, chat, say } = await chatRig();
  server.replyAlways(refusal);
  await say('Go');
  const title = `${what} at ${new URL(server.origin).host} is used up.`;
  expect((await rowsOf(chat)).slice(1)).toMatchObject([{ notice: { title, remedy: 'choose-model' } }]);
  expect(server.requests).toHaveLength(1);
});

test('a short wait is a rate limit, and is waited out', async () => {
  const { server, chat, say } = await chatRig();
  server.reply({ status: 429, headers: wait(2) });
  server.reply({ text: 'Here.' });
  await say('Go');
  expect((await rowsOf(chat)).at(-1)).toMatchObject({ kind: 'reply' });
  expect(server.requests).toHaveLength(2);
});
