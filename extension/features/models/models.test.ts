import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chatRig, rowsOf } from '../../testing/chat-rig';
import { modelHost, modelServer } from '../../testing/model-host';
import { DEFAULT_PROFILE } from './built-in';
import { findLocalServers } from './discovery';
import { Models } from './models';
import { addProfile, testConnection } from './provider-form';
import { serverAt } from './server';

const profile = (id: string, baseUrl: string, more = {}) => ({
  id,
  provider: 'openai-compatible',
  model: 'own',
  baseUrl,
  ...more,
});

/** Tests only resolve this address's profile and key. None sends a request to it. */
const remote = 'https://models.invalid/Team/v1';
const signal = new AbortController().signal;

describe('profiles', () => {
  test('the built-in ones come first, can be replaced by id, and can be hidden', async () => {
    const profiles = [profile('luna-6', remote, { label: 'Mine' })];
    const { host, settings } = modelHost({ profiles, showDefaultProfiles: true, defaultProfile: undefined });
    const { choices, defaultModel } = await new Models(host).catalog();
    expect(defaultModel).toBe('sol-6.1');
    expect(choices.map(({ label }) => label).join()).toBe(
      'GPT-6.1 Sol,GPT-6 Sol,GPT-6 Astra,Claude Opus 5.5,Claude Sonnet 5.5,Claude Haiku 5.5,Qwen3 0.6B,Gemma 4 E2B,Gemma 4 E4B,Mine',
    );
    expect(choices[0]).toMatchObject({ server: 'api.openai.com', needsKey: true, defaultEffort: 'medium' });

    settings.showDefaultProfiles = false;
    expect((await new Models(host).catalog('luna-6')).choices).toMatchObject([{ label: 'Mine' }]);
  });

  test.each([
    [{ provider: 'openai' }, 'provider: Invalid option'],
    [{ model: undefined }, 'model:'],
    [{ baseUrl: 'localhost:1234' }, 'must start with http'],
    [{ baseUrl: undefined, baseURL: remote }, '"baseURL" is not a profile setting'],
    [{ apiKey: 'sk-secret' }, 'store it with /connect'],
    [{ prices: { input: 1 } }, 'prices.output:'],
    [{ prices: { input: -1, output: 1 } }, 'prices.input:'],
    [{ prices: { input: 1, output: 1, cached: 1 } }, '"cached"'],
    [{ maxOutputTokens: 10 }, 'maxOutputTokens:'],
    [{ contextWindowTokens: 4096, reservedOutputTokens: 4096 }, 'must be smaller'],
    [{ headers: { 'X Team': 'a' } }, 'not a valid header name'],
    [{ headers: { 'X-Team': 'a\r\nHost: b' } }, 'on one line'],
  ])('one with %j stays listed, names its mistake, and hides no other', async (mistake, cause) => {
    const { host } = modelHost({ profiles: [profile('test', remote, mistake), profile('good', remote)] });
    const models = new Models(host);
    expect((await models.catalog()).choices).toMatchObject([
      { id: 'test', problem: expect.stringContaining(cause) },
      { id: 'good', problem: undefined },
    ]);
    await expect(models.resolve({}, signal)).rejects.toMatchObject({
      options: { remedy: 'open-settings', detail: expect.stringContaining(cause) },
    });
  });

  test.each([
    [{ id: 'test' }, 'must be a list'],
    [[profile('a', remote), profile('a', remote)], 'Two profiles have the id "a"'],
  ])('the setting %j is reported', async (profiles, message) => {
    const { problems } = await new Models(modelHost({ profiles }).host).catalog();
    expect(problems).toEqual([{ server: 'Settings', message: expect.stringContaining(message) }]);
  });

  test('a model that is gone stays visible, and no other answers in its place', async () => {
    const { server, chat, say, models } = await chatRig();
    await chat.select({ model: 'gone' });
    await say('Go');
    expect(server.requests).toEqual([]);
    expect((await rowsOf(chat))[1]).toMatchObject({ notice: { remedy: 'choose-model' } });
    expect((await models.catalog('gone')).choices.at(-1)).toMatchObject({ id: 'gone', problem: expect.any(String) });
  });

  test('an Anthropic model that is not known to take an effort is sent none', async () => {
    const { server, say } = await chatRig({ profile: { provider: 'anthropic', reasoningEffort: 'high' } });
    server.reply({ text: 'Hello.' });
    await say('Go');
    expect(server.requests[0]!.body.output_config).toBeUndefined();
  });

  test('the chat’s effort comes before the profile’s', async () => {
    const { server, chat, say } = await chatRig({ profile: { reasoningEffort: 'low' } });
    server.replyAlways({ text: 'Hello.' });
    for (const effort of [undefined, 'high', 'auto'] as const) {
      await chat.select({ effort });
      await say('Go');
    }
    expect(server.requests.map(({ body }) => body.reasoning_effort)).toEqual(['low', 'high', undefined]);
  });
});

describe('discovery', () => {
  test('the same name on two servers is two models, each sent to its own', async () => {
    const { server, chat, say, settings, models, host } = await chatRig({ server: { models: ['own', 'twin'] } });
    const other = await modelServer({ models: ['own', 'twin', 'text-embedding-3', 'tts-1'] });
    settings.profiles = [profile('test', server.origin), profile('b', other.origin, { headers: { 'X-Team': 'b' } })];
    await models.discover();
    const { choices } = await models.catalog();
    expect(choices.map(({ label }) => label)).toEqual(['own', 'own', 'twin', 'twin']);

    other.reply({ text: 'Hello.' });
    await chat.select({ model: choices[3]!.id });
    await say('Go');
    expect(server.requests).toEqual([]);
    expect(other.requests).toMatchObject([{ body: { model: 'twin' }, headers: { 'x-team': 'b' } }]);
    expect(new Models(host).profileFor({ model: choices[3]!.id }).label).toBe('twin');

    settings.profiles = [profile('test', server.origin)];
    expect(() => models.profileFor({ model: choices[3]!.id })).toThrow('"twin" is not set up');
  });

  test('happens only when asked for, marks a model that is not listed, and reports a server that is down', async () => {
    const [up, down] = [await modelServer({ models: ['new'] }), await modelServer()];
    await down.close();
    const models = new Models(modelHost({ profiles: [profile('test', up.origin), profile('b', down.origin)] }).host);
    await models.catalog();
    expect(up.lookups).toEqual([]);

    await models.discover();
    expect(await models.catalog()).toMatchObject({
      choices: [{ problem: expect.stringContaining('does not list') }, { problem: undefined }, { label: 'new' }],
      problems: [{ server: new URL(down.origin).host }],
    });
  });

  test('finds the local servers that answer, without their cloud models', async () => {
    const [up, down] = [await modelServer({ models: ['big:120b-cloud', 'small'] }), await modelServer()];
    await down.close();
    const servers = [down, up].map(({ origin }) => ({ label: 'Local', provider: 'ollama', baseUrl: origin }));
    expect(await findLocalServers(modelHost().host.providers, [...servers, 'junk'])).toEqual([
      { ...servers[1], models: ['small'] },
    ]);
  });
});

describe('keys', () => {
  test('the first send to a remote server asks once, and a dismissed prompt offers to ask again', async () => {
    // With these the server is not asked for its own.
    const terms = { contextWindowTokens: 8192, prices: { input: 1, output: 1 } };
    const { host, typed, prompts } = modelHost({ profiles: [profile('test', remote, terms)] });
    const models = new Models(host);
    await expect(models.resolve({}, signal)).rejects.toMatchObject({ options: { remedy: 'connect' } });
    typed.push('sk-one');
    await models.resolve({}, signal);
    await models.resolve({}, signal);
    expect(prompts).toHaveLength(2);
    expect((await models.catalog()).choices[0]!.needsKey).toBe(false);
  });

  test('are bound to the provider and the exact endpoint, and can be removed', async () => {
    const { host, typed } = modelHost();
    const { keys } = new Models(host);
    typed.push('sk-one');
    await keys.ask(serverAt('openai-compatible', remote));

    expect(await keys.get(serverAt('openai-compatible', `${remote}/chat/completions`))).toBe('sk-one');
    expect(await keys.get(serverAt('anthropic', remote))).toBeUndefined();
    for (const near of [remote.toLowerCase(), `${remote}?a=1`, remote.replace('https', 'http')]) {
      expect(await keys.get(serverAt('openai-compatible', near))).toBeUndefined();
    }
    await keys.remove((await keys.owners())[0]!);
    expect(await keys.owners()).toEqual([]);
  });

  test.each([' sk-one ', 'sk-one\r\n', '\u200Bsk-one\u200B', '\uFEFFsk-one\u00A0'])('%j is trimmed', async (text) => {
    const { host, typed } = modelHost();
    typed.push(text);
    expect(await new Models(host).keys.ask(serverAt('anthropic', remote))).toBe('sk-one');
  });

  test.each([
    ['“sk-one”', 'Character 1 (U+201C)'],
    ['sk-\u200Bone', 'Character 4 (U+200B)'],
    ['Bearer sk-one', 'Character 7 (U+0020)'],
  ])('%j is refused without being shown', async (text, cause) => {
    const { host, typed, prompts, secrets } = modelHost();
    typed.push(text);
    await expect(new Models(host).keys.ask(serverAt('anthropic', remote))).rejects.toThrow(cause);
    expect(prompts[0]!.validate(text)).toContain(cause);
    expect(prompts[0]!.validate(text)).not.toContain('sk-');
    expect(secrets.size).toBe(0);
  });

  test('a wrong one gives one card, the right one mends it, and neither is posted or stored in the chat', async () => {
    const rig = await chatRig({ server: { key: 'sk-right-0123456789' } });
    const { server, chat, say, resume, models, typed, root } = rig;
    typed.push('sk-wrong-0123456789', 'sk-right-0123456789');
    await models.keys.ask(models.profileFor({}).server);
    await say('Go');
    expect((await rowsOf(chat)).slice(1)).toMatchObject([{ notice: { remedy: 'connect' } }]);

    await models.keys.ask(models.profileFor({}).server);
    server.reply({ text: 'Hello.' });
    await resume();
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ answer: 'Hello.' });
    const folder = join(root, 'chats', chat.id);
    const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
    expect(JSON.stringify([stored, rig.batches, rig.statuses, await models.catalog()])).not.toContain('0123456789');
  });
});

describe('the provider form', () => {
  const form = (baseUrl: string, headers = {}) => ({ provider: 'openai-compatible' as const, baseUrl, headers });

  test('its test shows the final address, with the models or the cause', async () => {
    const { host } = modelHost();
    const [open, locked] = [await modelServer(), await modelServer({ key: 'sk-one' })];
    expect(await testConnection(host, new Models(host), form(`${open.origin}/v1/`))).toEqual({
      url: `${open.origin}/v1/chat/completions`,
      models: ['test-model'],
    });
    expect((await testConnection(host, new Models(host), form(locked.origin))).problem).toMatch(/key/i);
  });

  test('saving keeps the other entries, even broken ones, and ends the first run', async () => {
    const { host, settings } = modelHost({ showDefaultProfiles: true, defaultProfile: DEFAULT_PROFILE });
    expect((await new Models(host).catalog()).firstRun).toBe(true);
    expect((await new Models(host).catalog('qwen3-0.6b')).firstRun).toBe(false);
    settings.profiles = [{ id: 'm' }];
    await addProfile(host, { ...form(remote), model: 'm', makeDefault: true });
    await addProfile(host, { ...form(`${remote}/`, { 'X-Team': 'a' }), model: 'm', label: 'M', makeDefault: false });

    expect(settings.profiles).toEqual([
      { id: 'm' },
      { id: 'm-2', label: 'M', provider: 'openai-compatible', model: 'm', baseUrl: remote, headers: { 'X-Team': 'a' } },
    ]);
    expect(await new Models(host).catalog()).toMatchObject({ defaultModel: 'm-2', firstRun: false });
  });

  test.each([
    [form(' '), 'Enter the server’s address'],
    [form(remote, { Authorization: 'Bearer sk-one' }), 'Use Set key'],
  ])('%j is not saved', async (given, cause) => {
    const { host, settings } = modelHost();
    await expect(addProfile(host, { ...given, model: 'm', makeDefault: true })).rejects.toThrow(cause);
    expect(settings.profiles).toEqual([]);
  });
});
