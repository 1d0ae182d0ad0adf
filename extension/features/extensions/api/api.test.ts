import { inspect } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import type { ServerOptions } from '../../../../e2e/servers/script';
import { decodeText, encodeText } from '../../../core/log/storage';
import { modelHost, modelServer } from '../../../testing/model-host';
import { tempStorage } from '../../../testing/temp-storage';
import { Models } from '../../models/models';
import { Access } from './access';
import { getApi } from './api';

const KEY = 'tide-key-77aa01';
const HEADER = 'header-secret-55';
const FILE = 'model-access.json';
const hello = { profile: 'main', messages: [{ role: 'user', text: 'Hello' }] };
const predicate = { type: 'predicate', instructions: 'Is it?' };
const decision = { profile: 'main', input: 'A text', questions: [predicate] };

async function rig(options: ServerOptions = {}) {
  const server = await modelServer({ key: KEY, ...options });
  const on = { provider: 'openai-compatible', model: 'gpt-6-luna', baseUrl: server.origin };
  const prices = { input: 1000, output: 2000 };
  const editor = modelHost({
    defaultProfile: 'main',
    profiles: [
      {
        ...on,
        id: 'main',
        label: 'Main',

        headers: { team: HEADER },
        prices,
      },
      { ...on, id: 'anthropic', provider: 'anthropic' },
      { ...on, id: 'ollama', provider: 'ollama' },
      { ...on, id: 'keyless', baseUrl: 'https://models.invalid' },
      { id: 'editor', provider: 'vscode-lm', model: 'a/b' },
      { id: 'broken', provider: 'nothing' },
    ],
  });
  const models = new Models(editor.host);
  for (const model of ['main', 'anthropic', 'ollama'])
    await models.keys.store(models.profileFor({ model }).server, { key: KEY });
  const { storage } = tempStorage();
  const askUser = vi.fn(async (): Promise<boolean | undefined> => true);
  const logError = vi.fn();
  const extensions = () => ['Acme.One', 'acme.two'].map((id) => ({ id, uri: '', manifest: { displayName: 'Acme' } }));

  function openWindow() {
    const access = new Access({ storage, askUser, logError, onChange() {} });
    const connect = (version, caller) =>
      getApi({ models, access, logError, extensions, pythonFor: () => ({}) }, version, caller);
    const api = connect(1, { id: 'Acme.One' });
    const complete = async (request = hello, given?) => {
      const events = [];
      for await (const event of api.streamCompletion(request, given)) events.push(event);
      return events;
    };
    return { access, connect, api, complete, usage: async () => (await access.list()).callers[0].usage };
  }
  return { server, editor, storage, askUser, logError, openWindow, ...openWindow() };
}

const codeOf = (work: Promise<unknown>) => work.then(String, (error) => error.code);

it('lists the profiles that reach a server, with no address and no secret', async () => {
  const profiles = await (await rig()).api.listProfiles();
  expect(profiles.map(({ id }) => id)).toEqual(['main', 'anthropic', 'ollama', 'keyless']);
  expect(profiles[0]).toEqual({
    id: 'main',
    label: 'Main',
    provider: 'openai-compatible',
    model: 'gpt-6-luna',
    isDefault: true,
    needsKey: false,
  });
});

it.each(['main', 'anthropic', 'ollama'])('streams a conversation from %s, and records its usage', async (profile) => {
  const { server, complete, usage } = await rig();
  server.reply({ reasoning: 'Hm.', text: 'High tide at noon.', inputTokens: 100, outputTokens: 50 });
  const messages = [...hello.messages, { role: 'assistant', text: 'Hi' }, { role: 'user', text: 'Half \ud83d' }];
  const events = await complete({ profile, messages });
  const used = { inputTokens: 100, outputTokens: 50, ...(profile === 'main' && { cost: 0.2 }) };
  expect(events.pop()).toEqual({ type: 'end', text: 'High tide at noon.', reason: 'complete', usage: used });
  expect(events.map(({ text }) => text).join('')).toBe('High tide at noon.');
  expect(await usage()).toMatchObject({ requests: 1, unreported: 0, ...used });
  expect(JSON.stringify(server.requests[0].body)).toContain('Half \ufffd');
});

it('sends a Decisions request with the profile’s model and key', async () => {
  const { server, api, usage } = await rig();
  const questions = [
    { ...predicate, name: 'p' },
    { type: 'choice', instructions: 'Which?', choices: [{ value: true }, { value: 'true' }] },
    { type: 'score', instructions: 'How much?', levels: [{ label: 'low' }, { label: 'high' }] },
    { ...predicate, instructions: 'Refuse' },
  ];
  const input = [{ role: 'user', content: 'A text' }];
  expect(await api.decide({ profile: 'main', input, questions })).toMatchObject({
    answers: [{ name: 'p', probability: 0.75 }, { choice: true, name: null }, { score: 0 }, { type: 'refusal' }],
    usage: { inputTokens: 40, outputTokens: 4, cost: 0.048 },
  });
  expect(server.lookups.at(-1).body).toEqual({ model: 'gpt-6-luna', input, questions });
  expect(await usage()).toMatchObject({ requests: 1, inputTokens: 40 });
  expect(await codeOf(api.decide({ ...decision, profile: 'anthropic' }))).toBe('unsupported-profile');
});

describe('consent', () => {
  it('is asked once for each caller, however many requests wait, and outlives the window', async () => {
    const { api, askUser, openWindow, connect } = await rig();
    await Promise.all([api.listProfiles(), api.decide(decision), api.decide(decision)]);
    await openWindow().api.listProfiles();
    expect(askUser.mock.calls).toEqual([[{ id: 'acme.one', name: 'Acme' }]]);
    expect(await openWindow().usage()).toMatchObject({ requests: 2 });
    askUser.mockResolvedValue(false);
    expect(await codeOf(connect(1, { id: 'acme.two' }).listProfiles())).toBe('access-denied');
  });

  it.each([
    { answer: false, questions: 1 },
    { answer: undefined, questions: 2 },
  ])('the answer $answer sends nothing, and a second window makes $questions questions', async (given) => {
    const { server, api, complete, askUser, openWindow } = await rig();
    askUser.mockResolvedValue(given.answer);
    for (const request of [complete, () => api.decide(decision), () => openWindow().api.listProfiles()]) {
      expect(await codeOf(request())).toBe('access-denied');
    }
    expect(askUser).toHaveBeenCalledTimes(given.questions);
    expect([...server.requests, ...server.lookups]).toEqual([]);
  });

  it('revoking ends a running request, holds in other windows, and can be undone', async () => {
    const { server, access, api, complete, openWindow, usage } = await rig();
    const other = openWindow();
    const reply = server.reply({ text: 'One two three', holdAfter: 'One' });
    const ending = codeOf(complete());
    await reply.held;
    await other.api.listProfiles();
    await access.set('acme.one', false);
    expect(await ending).toBe('access-denied');
    await reply.hungUp;
    expect(await codeOf(other.api.listProfiles())).toBe('access-denied');
    await access.set('acme.one', true);
    await api.decide(decision);
    expect(await usage()).toMatchObject({ requests: 2, unreported: 1 });
  });

  it.each([
    ['damaged', '{"version":1,"callers":['],
    ['newer', '{"version":2}'],
  ])('a %s file allows nobody and is kept', async (kind, text) => {
    const { storage, access, api, askUser } = await rig();
    await storage.write(FILE, encodeText(text));
    expect(await codeOf(api.listProfiles())).toBe('access-denied');
    expect(askUser).not.toHaveBeenCalled();
    expect((await access.list()).problem.kind).toBe(kind);
    await access.reset();
    const kept = (await storage.list('')).find((name) => name.includes('damaged')) ?? FILE;
    expect(decodeText(await storage.read(kept))).toBe(text);
    expect(await codeOf(api.listProfiles().then(() => 'listed'))).toBe(kind === 'newer' ? 'access-denied' : 'listed');
  });
});

it('keeps an answer whose usage cannot be saved, and saves it with the next', async () => {
  const { storage, api, usage, logError } = await rig();
  await api.listProfiles();
  vi.spyOn(storage, 'write').mockRejectedValueOnce(new Error('The disk is full.'));
  expect((await api.decide(decision)).answers).toHaveLength(1);
  expect(logError).toHaveBeenCalledOnce();
  await api.decide(decision);
  expect(await usage()).toMatchObject({ requests: 2, inputTokens: 80 });
});

describe('cancelling', () => {
  it.each(['signal', 'break'])('by %s hangs up, and the request still counts', async (way) => {
    const { server, api, usage } = await rig();
    const reply = server.reply({ text: 'One two three four', holdAfter: 'One' });
    const controller = new AbortController();
    async function read() {
      for await (const _ of api.streamCompletion(hello, { signal: controller.signal })) {
        if (way === 'break') break;
        controller.abort();
      }
      return 'left';
    }
    expect(await codeOf(read())).toBe(way === 'break' ? 'left' : 'cancelled');
    await reply.hungUp;
    expect(await usage()).toMatchObject({ requests: 1, unreported: 1 });
  });

  it('does not wait for the user’s answer', async () => {
    const { api, askUser } = await rig();
    const controller = new AbortController();
    askUser.mockImplementation(() => new Promise(() => controller.abort()));
    expect(await codeOf(api.decide(decision, { signal: controller.signal }))).toBe('cancelled');
  });
});

describe('errors', () => {
  const echo = `Got ${KEY} and ${HEADER}.`;

  it.each([
    ['no-key', { status: 401, message: `Incorrect API key provided: ${KEY.slice(0, 8)}***` }],
    ['unavailable', { status: 429, message: echo, headers: { 'retry-after': '7' } }],
    ['too-long', { status: 413, message: echo }],
    ['failed', { status: 500, message: echo }],
  ])('%s holds no secret, and nothing is sent again', async (code, reply) => {
    const { server, complete } = await rig();
    server.reply(reply);
    const error = await complete().catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'OutriggerError', code, retryAfterMs: reply.headers && 7000 });
    expect(inspect(error, { showHidden: true })).not.toMatch(/tide-key|-secret-|cause/);
    expect(server.requests).toHaveLength(1);
  });

  it('refuses another version, an unknown caller, and a profile that is not lent', async () => {
    const { connect, complete, editor } = await rig();
    const codes = [
      [2, { id: 'acme.one' }],
      [1, { id: 'acme.three' }],
      [1, 'acme.one'],
    ].map(async (given) => connect(...given));
    expect(await Promise.all(codes.map(codeOf))).toEqual(['unsupported-version', 'unknown-caller', 'invalid-argument']);
    for (const profile of ['editor', 'broken', 'absent']) {
      expect(await codeOf(complete({ ...hello, profile }))).toBe('unknown-profile');
    }
    expect(await codeOf(complete({ ...hello, profile: 'keyless' }))).toBe('no-key');
    expect(editor.prompts).toEqual([]);
  });

  it('names a bad argument before the user is asked', async () => {
    const { api, complete, askUser } = await rig();
    const circle = {};
    Object.assign(circle, { circle });
    const twice = { type: 'choice', instructions: 'Which?', choices: [{ value: 'a' }, { value: 'a' }] };
    for (const [name, request] of [
      ['request:', () => complete(null)],
      ['request.messages:', () => complete({ ...hello, messages: [] })],
      [
        'request.messages:',
        () => complete({ ...hello, messages: [...hello.messages, { role: 'assistant', text: 'a' }] }),
      ],
      ['request.messages.0.text:', () => complete({ ...hello, messages: [{ role: 'user', text: ' ' }] })],
      ['baseUrl', () => complete({ ...hello, baseUrl: 'https://models.invalid' })],
      ['options.signal:', () => complete(hello, { signal: true })],
      ['options.signal:', () => api.listProfiles({ signal: {} })],
      ['request.input', () => api.decide({ ...decision, input: [circle] })],
      ['request.questions:', () => api.decide({ ...decision, questions: Array(401).fill(predicate) })],
      ['request.questions.0.choices:', () => api.decide({ ...decision, questions: [twice] })],
    ]) {
      await expect(request()).rejects.toMatchObject({
        code: 'invalid-argument',
        message: expect.stringContaining(name),
      });
    }
    expect(askUser).not.toHaveBeenCalled();
  });
});
