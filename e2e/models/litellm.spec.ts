import { Failure } from '../../extension/core/failure';
import type { ModelEnd } from '../../extension/core/model';
import { pricedUsage } from '../../extension/core/usage';
import { Accounts } from '../../extension/features/account/accounts';
import { listenOnLoopback } from '../../extension/features/account/loopback-callback.node';
import type { ModelHost } from '../../extension/features/models/host';
import { Models } from '../../extension/features/models/models';
import { anthropicProvider } from '../../extension/providers/anthropic/provider';
import { openAiProvider } from '../../extension/providers/openai/provider';
import { button, enter, expect, expectEnding, settingsFor, test as base } from '../specs/support/chat';
import { KEY, SPENT_KEY, startLiteLlm, type LiteLlm } from './litellm';

const test = base.extend<object, { liteLlm: LiteLlm }>({
  liteLlm: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const liteLlm = await startLiteLlm();
      liteLlm.upstream.replyAlways({ text: 'Hello there.', inputTokens: 1000, cachedTokens: 600, outputTokens: 100 });
      await provide(liteLlm);
      await liteLlm.stop();
    },
    { scope: 'worker', timeout: 900_000 },
  ],
});

/** 400 fresh tokens at $2 a million, 600 cached at $0.50, and 100 of output at $10. */
const COST = expect.closeTo(0.0021, 9);
const CALL_ID = expect.stringMatching(/^[0-9a-f-]{36}$/);

function modelsAt({ origin }: LiteLlm, profile: object, key = KEY): Models {
  const profiles = [{ id: 'test', provider: 'openai-compatible', baseUrl: origin, ...profile }];
  const forgetful = () => ({ read() {}, write() {} });
  return new Models({
    providers: { 'openai-compatible': async () => openAiProvider, anthropic: async () => anthropicProvider },
    secrets: { get: async () => JSON.stringify({ key }) },
    settings: () => ({ profiles, defaultProfile: 'test' }),
    quirksOf: forgetful,
    termsOf: forgetful,
  } as unknown as ModelHost);
}

async function ask(models: Models) {
  const { signal } = new AbortController();
  const model = await models.resolve({}, signal);
  let end: ModelEnd | undefined;
  const events = model.stream(
    { system: '', messages: [{ role: 'user', text: 'Hi' }], tools: [], effort: 'auto' },
    signal,
  );
  for await (const event of events) if (event.type === 'end') end = event;
  return { ...pricedUsage(end, model), window: model.limits.window };
}

async function refusal(models: Models) {
  const failure = await ask(models).catch((error: unknown) => error);
  return failure instanceof Failure ? { title: failure.message, transient: undefined, ...failure.options } : failure;
}

const cases = [
  ['its own cost on Chat Completions', { model: 'priced' }, COST, undefined],
  ['its own cost for a translated request', { model: 'messages' }, COST, undefined],
  ['a cost from its prices on Responses', { model: 'priced', api: 'responses' }, COST, true],
  ['a cost from its prices on Messages', { model: 'messages', provider: 'anthropic' }, COST, true],
  ['no cost for a model without a price', { model: 'unpriced' }, undefined, undefined],
  ['zero for a model that is set to be free', { model: 'free' }, 0, true],
] as const;

for (const [name, profile, cost, isCostEstimated] of cases) {
  test(`LiteLLM gives ${name}`, { tag: '@node' }, async ({ liteLlm }) => {
    const usage = await ask(modelsAt(liteLlm, profile));
    expect(usage).toMatchObject({
      inputTokens: 1000,
      cacheReadTokens: 600,
      outputTokens: 100,
      requestId: CALL_ID,
      window: 64_000,
    });
    expect([usage.cost, usage.isCostEstimated]).toEqual([cost, isCostEstimated]);
  });
}

test('LiteLLM’s spent budgets are named, and are not retried', { tag: '@node' }, async ({ liteLlm }) => {
  const card = (what: string) => ({
    title: expect.stringContaining(what),
    remedy: 'choose-model',
    transient: undefined,
  });
  expect(await refusal(modelsAt(liteLlm, { model: 'priced' }, SPENT_KEY))).toMatchObject(card('Your budget'));
  // It books a cost a moment after the reply.
  await expect.poll(() => refusal(modelsAt(liteLlm, { model: 'capped' }))).toMatchObject(card('This model’s budget'));
});

test('LiteLLM takes a request to sign in as far as its login page', { tag: '@node' }, async ({ liteLlm }) => {
  const models = modelsAt(liteLlm, { model: 'priced' });
  const { server } = models.profileFor({});
  let login: Response | undefined;
  const open = async (url: string) => {
    login = await fetch(url, { redirect: 'manual' });
    return false;
  };
  const accounts = new Accounts({
    keys: models.keys,
    serverOfChat: async () => server,
    serverOfForm: () => server,
    loadBrowser: async () => ({ open, callbacks: [listenOnLoopback] }),
  });
  await accounts.signIn({ chatId: '' });
  expect(login?.status).toBe(303);
  expect(login?.headers.get('location')).toContain(`${liteLlm.origin}/sso/key/generate`);
});

test('the chat shows what LiteLLM charged, and what it cannot know', async ({ launch, liteLlm }) => {
  const profiles = ['priced', 'unpriced'].map((id) => ({ id, model: id }));
  const vscode = await launch({ settings: settingsFor(liteLlm, ...profiles) });
  const { chat, quickInput } = vscode;
  const bar = chat.getByRole('button', { name: /^Usage of the last turn/ });
  await vscode.openChat();
  await enter(vscode, '/connect');
  await quickInput.fill(KEY);
  await quickInput.press('Enter');
  await expect(quickInput).toBeHidden();

  await enter(vscode, 'Hello');
  await expectEnding(vscode, 'Hello there.');
  await expect(bar).toContainText('$0.0021');
  await expect(chat.getByRole('button', { name: /^Context:/ })).toHaveAccessibleDescription(/64,000/);

  await enter(vscode, '/model unpriced');
  await expect(button(vscode, 'Model: unpriced')).toBeVisible();
  await enter(vscode, 'Again');
  await expect(chat.getByRole('article')).toHaveCount(4);
  await expectEnding(vscode, 'Hello there.');
  await expect(bar).toContainText('cost unknown');

  await enter(vscode, '/account');
  await expect(chat.getByRole('dialog')).toContainText('LiteLLM gave no budget');
});
