import { describe, expect, test } from 'vitest';
import { OllamaLibrary, type StoredModel } from '../../../e2e/servers/ollama-library';
import type { Pull } from '../../../shared/ollama';
import { eventually } from '../../../shared/testing/waiting';
import type { View } from '../../core/views';
import { chatRig } from '../../testing/chat-rig';
import { modelServer } from '../../testing/model-host';
import { Models } from '../models/models';
import { ollamaServers } from '../models/ollama-servers';
import { Manager } from './manager';

const llama = { name: 'llama:latest', capabilities: ['completion', 'tools', 'vision'] };
const fresh = { name: 'fresh:latest', bytes: 9000 };
const ssh = 'ssh://me@gpu.invalid:22/11434';

async function ollamaWith(installed: StoredModel[]) {
  const library = new OllamaLibrary(installed, [fresh]);
  return { library, server: await modelServer({ front: library.front }) };
}

/** The chat's own profile is elsewhere. Ollama is only expected, through `outrigger.localServers`. */
async function setUp(installed: StoredModel[] = [llama]) {
  const rig = await chatRig();
  const { library, server } = await ollamaWith(installed);
  rig.settings.localServers = [{ label: 'Ollama', provider: 'ollama', baseUrl: server.origin }];
  let posted: Pull[] = [];
  const view = { notify: (_: string, { pulls }: { pulls: Pull[] }) => (posted = pulls) } as unknown as View;
  const manager = new Manager(ollamaServers(rig.models, rig.host), rig.chats, { all: () => [view] });
  return {
    ...rig,
    library,
    manager,
    ollama: server,
    at: (model: string) => ({ server: server.origin, model }),
    expectPulls: (...pulls: Partial<Pull>[]) => eventually(() => expect(posted).toMatchObject(pulls)),
    tunnelTo: ({ origin }: { origin: string }) =>
      rig.models.setTunnelled([
        { provider: 'ollama', endpoint: ssh, headers: {}, tunnel: { address: origin, name: 'lab', hardware: 'A100' } },
      ]),
  };
}

test('reads each model’s details once, and lists a damaged one', async () => {
  const { manager, chat, ollama, library } = await setUp([llama, { name: 'bad:1b', isDamaged: true }]);
  await manager.library(chat.id, ollama.origin);
  expect(await manager.library(chat.id, ollama.origin)).toMatchObject({
    auto: { standsFor: llama.name },
    models: [
      { name: 'bad:1b', capabilities: undefined },
      { ...llama, bytes: 4e9, parameters: '7.6B', quantization: 'Q4_K_M', window: 131_072 },
    ],
  });
  expect(library.asked.filter((request) => request.endsWith(llama.name))).toHaveLength(1);
});

test('lists a model whose details never come', async () => {
  const { manager, chat, ollama } = await setUp([llama, { name: 'stuck:1b', isStuck: true }]);
  const { models } = await manager.library(chat.id, ollama.origin);
  expect(models).toMatchObject([llama, { name: 'stuck:1b', capabilities: undefined }]);
});

test('offers this machine and the open tunnels, the chat’s own first, and asks no other address', async () => {
  const { manager, chat, ollama, tunnelTo, at } = await setUp();
  const [remote, stranger] = [await ollamaWith([llama]), await ollamaWith([llama])];
  tunnelTo(remote.server);
  await manager.choose({ ...at(llama.name), chatId: chat.id });
  await manager.choose({ server: ssh, model: llama.name, chatId: chat.id });
  expect((await manager.destinations(chat.id)).destinations).toEqual([
    { id: ssh, name: 'lab (SSH)', hardware: 'A100' },
    { id: ollama.origin, name: `This machine (${new URL(ollama.origin).host})` },
  ]);
  await expect(manager.library(chat.id, stranger.server.origin)).rejects.toThrow('no longer in the settings');
  expect(stranger.library.asked).toEqual([]);
});

test('keeps the chat’s host first while it is not connected, and pulls nowhere else', async () => {
  const { manager, chat, tunnelTo, models, library } = await setUp();
  tunnelTo((await ollamaWith([llama])).server);
  await manager.choose({ server: ssh, model: llama.name, chatId: chat.id });
  models.setTunnelled([]);
  const { destinations } = await manager.destinations(chat.id);
  expect(destinations).toMatchObject([{ id: ssh, name: 'me@gpu.invalid:22 (not connected)' }, {}]);
  await expect(manager.library(chat.id, ssh)).rejects.toThrow('is not connected');
  expect(library.asked).toEqual([]);
});

describe('choosing', () => {
  test.each([llama.name, '@auto'])('%s on a server with no profile works, also after a reload', async (model) => {
    const { manager, chat, say, ollama, host, at } = await setUp();
    await manager.choose({ ...at(model), chatId: chat.id });
    ollama.reply({ text: 'Hello.' });
    await say('Go');
    expect(ollama.requests).toMatchObject([{ body: { model: llama.name } }]);
    expect(new Models(host).profileFor(chat.status.selection).server.endpoint).toBe(ollama.origin);
    expect(await manager.library(chat.id, ollama.origin)).toMatchObject({ inChat: model, byDefault: undefined });
  });

  test('a default adds one profile for its server, and no more', async () => {
    const { manager, chat, ollama, settings, host, at } = await setUp([llama, fresh]);
    await manager.choose(at(llama.name));
    await manager.choose(at(fresh.name));
    expect(settings.profiles).toHaveLength(2);
    expect(new Models(host).profileFor({}).settings.model).toBe(fresh.name);
    expect((await manager.library(chat.id, ollama.origin)).byDefault).toBe(fresh.name);
  });

  test.each(['vectors:latest', 'absent:latest'])('%s is refused', async (model) => {
    const { manager, settings, at } = await setUp([{ name: 'vectors:latest', capabilities: ['embedding'] }]);
    await expect(manager.choose(at(model))).rejects.toThrow('no chat model named');
    expect(settings.defaultProfile).toBe('test');
  });
});

describe('a pull', () => {
  test('reports its bytes, pauses, resumes from them, and reaches the picker', async () => {
    const { manager, chat, library, models, at, expectPulls } = await setUp();
    await manager.choose(at(llama.name));
    await Promise.all([manager.pulls.start(at(' fresh ')), manager.pulls.start(at('FRESH:latest'))]);
    const first = await library.nextPull();
    first.progress(3000);
    await expectPulls({ model: fresh.name, state: 'running', stage: 'layers', completed: 3000, total: 9000 });

    manager.pulls.pause(at(fresh.name));
    await first.hungUp;
    expect((await manager.destinations(chat.id)).pulls).toMatchObject([{ state: 'paused', completed: 3000 }]);

    await manager.pulls.start(at(fresh.name));
    (await library.nextPull()).finish();
    await expectPulls({ state: 'done', completed: 10_000, total: 10_000 });
    await expect.poll(async () => (await models.catalog()).choices.map(({ label }) => label)).toContain(fresh.name);
  });

  test('that is cancelled hangs up and is forgotten', async () => {
    const { manager, library, at, expectPulls } = await setUp();
    await manager.pulls.start(at('fresh'));
    const pull = await library.nextPull();
    await expect(manager.delete(at(fresh.name))).rejects.toThrow('is being pulled');
    manager.pulls.cancel(at(fresh.name));
    await pull.hungUp;
    await expectPulls();
  });

  test.each(['', 'ollama pull fresh', '../fresh', 'fresh:', 'a:b:c', 'http://host/a/b', '@auto', 'x'.repeat(81)])(
    'of %j is refused before the server hears of it',
    async (name) => {
      const { manager, library, at } = await setUp();
      await expect(manager.pulls.start(at(name))).rejects.toThrow('such as qwen3:8b');
      expect([library.asked, manager.pulls.list()]).toEqual([[], []]);
    },
  );

  test.each(['absent:7b', 'hf.invalid/Owner/Some-Model_GGUF:Q4_K_M'])('of the unknown %s says so', async (name) => {
    const { manager, at, expectPulls } = await setUp();
    await manager.pulls.start(at(name));
    await expectPulls({ state: 'failed', problem: `The registry has no ${name}. Check its name and tag.` });
  });

  test('that is cut off, or fails on the server, says why and can be tried again', async () => {
    const { manager, library, at, expectPulls } = await setUp();
    await manager.pulls.start(at('fresh'));
    const first = await library.nextPull();
    await expectPulls({ stage: 'layers' });
    first.cut();
    await expectPulls({ state: 'failed', problem: expect.stringContaining('broke off') });

    await manager.pulls.start(at('fresh'));
    (await library.nextPull()).fail('write /models/blobs: no space left on device');
    await expectPulls({ state: 'failed', problem: 'Ollama says: write /models/blobs: no space left on device' });

    await manager.pulls.start(at('fresh'));
    (await library.nextPull()).finish();
    await expectPulls({ state: 'done', problem: undefined });
  });

  test('on an SSH host stays there: it fails while the host is away, and resumes through the new tunnel', async () => {
    const { manager, library, models, tunnelTo, expectPulls } = await setUp();
    const [before, after] = [await ollamaWith([]), await ollamaWith([])];
    const place = { server: ssh, model: fresh.name };
    tunnelTo(before.server);
    await manager.pulls.start(place);
    await before.library.nextPull();
    manager.pulls.pause(place);

    models.setTunnelled([]);
    await manager.pulls.start(place);
    await expectPulls({ serverName: 'lab (SSH)', state: 'failed', problem: expect.stringContaining('/remote') });
    await expect(manager.pulls.start({ server: ssh, model: 'other' })).rejects.toThrow('/remote');

    tunnelTo(after.server);
    await manager.pulls.start(place);
    (await after.library.nextPull()).finish();
    await expectPulls({ state: 'done' });
    expect([library.asked, before.library.asked.length]).toEqual([[], 1]);
  });
});

test('deletes only a model that the server lists under exactly that name', async () => {
  const { manager, library, at } = await setUp([llama, fresh]);
  await expect(manager.delete(at('llama'))).rejects.toThrow('no model named llama');
  await manager.delete(at(fresh.name));
  expect(library.installed).toEqual([llama]);
});
