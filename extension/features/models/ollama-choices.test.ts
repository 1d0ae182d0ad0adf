import { describe, expect, test } from 'vitest';
import { OllamaLibrary, type StoredModel } from '../../../e2e/servers/ollama-library';
import { chatRig, rowsOf } from '../../testing/chat-rig';
import { modelHost, modelServer } from '../../testing/model-host';
import { Models } from './models';
import { QuietModels } from './quiet-models';
import type { Server } from './server';

const signal = new AbortController().signal;
const tiny = { name: 'coder:1.5b', parameters: '1.5B' };
const balanced = { name: 'balanced:7b' };
const embedder = { name: 'vectors:latest', capabilities: ['embedding'] };
const cloud = { name: 'hosted:latest', parameters: '12B', remoteHost: 'https://hosted.invalid' };

async function rigWith(installed: StoredModel[], profile: object) {
  const library = new OllamaLibrary(installed);
  const rig = await chatRig({
    server: { front: library.front, dialects: ['fills'] },
    profile: { provider: 'ollama', ...profile },
  });
  rig.server.replyAlways({ text: 'Hello.' });
  return { ...rig, library, asked: () => rig.server.requests.map(({ body }) => body.model) };
}

test('a model that was missing gets its own window as soon as it has been pulled', async () => {
  const { library, models, settings, chat, say } = await rigWith([], { model: tiny.name });
  settings.ollama = { preferredWindowTokens: 262_144 };
  await say('One');
  expect((await rowsOf(chat)).at(-1).notice.title).toContain('does not offer this model');
  library.installed = [tiny];
  expect((await models.resolve({}, signal)).limits.window).toBe(131_072);
});

describe('Auto', () => {
  test('says what it chose, also after a reload, and yields to an explicit choice', async () => {
    const { models, host, server, chat, say, asked } = await rigWith([tiny, balanced, embedder, cloud], {
      model: tiny.name,
    });
    await models.discover();
    const { choices } = await models.catalog();
    expect(choices.map(({ label }) => label)).toEqual([tiny.name, 'Auto (balanced:7b)', balanced.name, cloud.name]);

    expect(choices.at(-1)!.note).toBe('cloud');
    expect(choices[1]!.abilities).toEqual(['tools']);

    const auto = choices[1]!.id;
    await say('One');
    await chat.select({ model: auto });
    await say('Two');
    expect(asked()).toEqual([tiny.name, balanced.name]);
    expect(await models.resolve({ model: auto }, signal)).toMatchObject({
      label: 'Auto (balanced:7b)',
      identity: { endpoint: server.origin, model: balanced.name },
    });
    expect((await new Models(host).catalog(auto)).choices.at(-1)!.label).toBe('Auto (balanced:7b)');
  });

  const filling = (name: string, parameters: string) => ({ name, parameters, capabilities: ['completion', 'insert'] });
  test.each([
    [['fills:1.5b'], [filling('fills:7b', '7.6B'), filling('fills:1.5b', '1.5B'), filling('fills:135m', '135M'), tiny]],
    [[], [filling('fills:32b', '32.8B'), { ...filling('fills:cloud', '1.5B'), remoteHost: 'https://a.invalid' }]],
  ])('fills in the middle with %j, and puts a question to the chat’s model', async (fillers, others) => {
    const { models, host, say, asked } = await rigWith([balanced, ...others], { model: '@auto' });
    const model = await new QuietModels(host, models).resolve(undefined, 64);
    for await (const _ of model.fill({ before: 'let a =', after: '\n' }, signal));
    // Next edit asks like this, and a model that fills may be a base model, which follows no instruction.
    for await (const _ of model.stream('Predict the next edit.', 'let a =', signal));
    await say('One');
    expect(asked()).toEqual([...fillers, balanced.name, balanced.name]);
  });

  test('chooses anew for each turn, and never an embedding or a cloud model', async () => {
    const { library, chat, say, asked } = await rigWith([tiny, balanced], { model: '@auto' });
    await say('One');
    library.installed = [tiny, embedder, cloud];
    await say('Two');
    library.installed = [embedder, cloud, { name: 'large:120b-cloud' }];
    await say('Three');
    expect(asked()).toEqual([balanced.name, tiny.name]);
    expect((await rowsOf(chat)).at(-1)).toMatchObject({
      notice: { title: expect.stringContaining('Auto can choose') },
    });
  });
});

test('the efforts follow what the server says, not the name, and outlast a reload', async () => {
  const thinking = ['completion', 'thinking'];
  const installed = [
    { name: 'mine:latest', capabilities: thinking },
    { name: 'gpt-oss:20b', capabilities: thinking },
    { name: 'qwen3:plain' },
  ];
  const { models, host } = await rigWith(installed, { model: 'mine' });
  await models.discover();
  const { choices } = await models.catalog();
  expect(Object.fromEntries(choices.map(({ label, efforts }) => [label, efforts.join()]))).toEqual({
    mine: 'auto,none,high',
    'Auto (qwen3:plain)': '',
    'gpt-oss:20b': 'auto,low,medium,high',
    'qwen3:plain': '',
  });
  expect((await new Models(host).catalog()).choices[0]!.efforts).toEqual(['auto', 'none', 'high']);
});

test.each([
  [{ temperature: 0, preferredWindowTokens: 8192 }, {}, { temperature: 0, num_ctx: 8192 }],
  [{ preferredWindowTokens: 1_000_000 }, {}, { num_ctx: 131_072 }],
  [{ preferredWindowTokens: 8192 }, { contextWindowTokens: 4096 }, { num_ctx: 4096 }],
])('the settings %j with the profile %j send %j', async (ollama, profile, options) => {
  const { settings, server, say, models } = await rigWith([balanced], { model: balanced.name, ...profile });
  settings.ollama = ollama;
  await say('Go');
  expect(server.requests[0]!.body.options).toEqual(options);
  expect((await models.resolve({}, signal)).limits.window).toBe(options.num_ctx);
});

test('a reserve that fills the window is named, and nothing is sent', async () => {
  const { settings, chat, say, asked } = await rigWith([balanced], {
    model: balanced.name,
    reservedOutputTokens: 9000,
  });
  settings.ollama = { preferredWindowTokens: 8192 };
  await say('Go');
  expect(asked()).toEqual([]);
  expect((await rowsOf(chat)).at(-1)).toMatchObject({ notice: { detail: expect.stringMatching(/8192.*9000/) } });
});

describe('behind a tunnel', () => {
  const endpoint = 'ssh://me@gpu.invalid:22/11434';
  const id = JSON.stringify(['ollama', endpoint, 'test-model']);
  const through = ({ origin }: { origin: string }, hardware = 'A100, 3% busy'): Server[] => [
    { provider: 'ollama', endpoint, headers: {}, tunnel: { address: origin, name: 'lab', hardware } },
  ];

  test('models come and go with it, and no other answers in their place', async () => {
    const { models, server, chat, say } = await chatRig({ profile: { provider: 'ollama' } });
    models.setTunnelled(through(await modelServer()));
    await models.discover();
    expect((await models.catalog()).choices).toContainEqual(
      expect.objectContaining({ id, server: 'lab (SSH) · A100, 3% busy' }),
    );

    await chat.select({ model: id });
    models.setTunnelled([]);
    expect((await models.catalog()).choices.filter((choice) => choice.id.includes('ssh:'))).toEqual([]);
    const problem = 'The SSH host me@gpu.invalid:22 is not connected. Send /remote to connect it.';
    expect((await models.catalog(id)).choices.at(-1)).toMatchObject({ id, server: 'Unavailable', problem });
    await say('Go');
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ notice: { detail: 'Send /remote to connect it.' } });
    expect(server.requests).toEqual([]);
  });

  test('a turn follows a reconnect to the new address, and ends with a drop', async () => {
    const { models, chat, say } = await chatRig();
    const [first, second] = [await modelServer(), await modelServer()];
    const readThen = (next: Server[]) => () => {
      models.setTunnelled(next);
      return { calls: [{ name: 'files_read', arguments: { path: 'a' } }] };
    };
    models.setTunnelled(through(first));
    first.reply(readThen(through(second)));
    second.reply(readThen([]));
    await chat.select({ model: id });
    await say('Go');
    expect([first.requests.length, second.requests.length]).toEqual([1, 1]);
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ notice: { title: 'The SSH host lab is not connected.' } });
  });

  test('a change of load costs no lookup and keeps the list', async () => {
    const models = new Models(modelHost().host);
    const server = await modelServer();
    models.setTunnelled(through(server));
    await models.discover();
    await models.resolve({ model: id }, signal);
    const { length } = server.lookups;
    models.setTunnelled(through(server, 'A100, 97% busy'));
    await models.resolve({ model: id }, signal);
    expect(server.lookups).toHaveLength(length);
    expect((await models.catalog()).choices).toContainEqual(
      expect.objectContaining({ id, server: 'lab (SSH) · A100, 97% busy' }),
    );
  });
});

test('a model that runs in the window is asked for no key and no list', async () => {
  const { host, prompts } = modelHost({
    profiles: [{ id: 'test', provider: 'transformers', model: 'owner/tiny', revision: 'a'.repeat(40) }],
  });
  let listings = 0;
  const listModels = async () => {
    listings++;
    return [];
  };
  host.providers.transformers = async () => ({ listModels, connect: () => async function* () {} });
  const models = new Models(host);
  await models.discover();
  await models.resolve({}, signal);
  expect((await models.catalog()).choices).toMatchObject([{ needsKey: false, problem: undefined }]);
  expect([listings, prompts]).toEqual([0, []]);
});
