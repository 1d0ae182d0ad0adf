import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { Conversation } from '../../core/agent/conversation';
import { estimateTokens } from '../../../shared/tokens';
import { ChatLog } from '../../core/log/chat-log';
import { chatRig } from '../../testing/chat-rig';
import { memoryFeature } from '.';
import { MessageIndex } from './message-index';

async function setUp(overrides = {}, { patienceMs = 60_000, profile = {} } = {}) {
  const settings = { isOn: true, coversAllChats: false, maxCharacters: 3000, maxResults: 4, ...overrides };
  const rig = await chatRig({ profile });
  const parts = { chats: rig.chats, storage: rig.storage, settings: () => settings, patienceMs };
  const memory = memoryFeature(parts);
  rig.capabilities.contextSources.push(...memory.contextSources);
  rig.capabilities.quotes = memory.quotes;
  onTestFinished(() => memory.disposables[0].dispose());

  /** A stored chat of these messages, in turns. The model no longer gets those before `keepFrom`. */
  async function stored(texts, keepFrom = undefined, more = []) {
    const id = crypto.randomUUID();
    const log = await ChatLog.open(rig.storage, id);
    for (const [row, text] of texts.entries()) {
      if (row % 2 === 0) log.append({ type: 'user', row, text, attachments: [] });
      else {
        log.append({ type: 'reply-text', row, channel: 'answer', text });
        log.append({ type: 'reply-ended', row, outcome: 'complete' });
      }
    }
    for (const event of more) log.append(event);
    if (keepFrom) log.append({ type: 'checkpoint', row: log.state.rowCount, summary: 'Much was said.', keepFrom });
    await log.flush();
    return id;
  }

  async function ask(id, question, answer = 'Noted.') {
    rig.server.reply({ text: answer });
    await rig.say(question, await rig.chats.get(id));
    return JSON.stringify(rig.messages());
  }

  const excerpts = () =>
    rig
      .messages()
      .flatMap(({ content }) => [...content.matchAll(/<(untrusted-\w+)>\n([^]*?)\n<\/\1>/g)].map((m) => m[2]));
  const search = async (chatId, query, allChats = false) =>
    memory.handlers['memory/search']({ chatId, query, allChats });
  const onDisk = () =>
    readdirSync(rig.root, { recursive: true, withFileTypes: true })
      .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), 'utf8') : []))
      .join('\n');
  return { ...rig, parts, settings, stored, ask, excerpts, search, onDisk };
}

const PORT = 'The staging server listens on port 8443.';

it('recalls what the model no longer gets as untrusted history, once, and nothing that it still gets', async () => {
  const { stored, ask, excerpts, messages } = await setUp();
  const id = await stored([PORT, 'Tabs it is.', 'Is the staging port open?', 'It is.'], 2);
  expect(await ask(id, 'Which port does stagingServer use?')).toContain(
    'is history: the user wrote it earlier in this chat',
  );
  expect(excerpts()).toEqual([PORT]);
  const before = messages();
  await ask(id, 'Again, the staging port?');
  expect(messages().slice(0, before.length)).toEqual(before);
  expect(excerpts()).toEqual([PORT]);
});

it.each([
  ['a greeting', {}, 'Hello, yes, please go on'],
  ['one word in common of many', {}, 'Rename the server class, its tests, fixtures and docs'],
  ['a user who turned it off', { isOn: false }, 'Which staging port?'],
])('recalls nothing for %s', async (_, settings, question) => {
  const { stored, ask, excerpts } = await setUp(settings);
  await ask(await stored([PORT, 'Hello! Yes, I will go on.'], 2), question);
  expect(excerpts()).toEqual([]);
});

it('hides credentials from the model and from searches, and leaves the original', async () => {
  const { stored, ask, excerpts, search, onDisk } = await setUp();
  const id = await stored(['For staging use DB_PASSWORD=swordfish today', 'Fine.'], 2);
  await ask(id, 'How do I reach staging?');
  expect(excerpts()).toEqual(['For staging use DB_PASSWORD=[hidden] today']);
  expect((await search(id, 'swordfish')).excerpts).toEqual([]);
  expect(onDisk()).toContain('swordfish');
});

it('leaves out long and binary messages, results, reasoning and failed replies', async () => {
  const { stored, search } = await setUp();
  const id = await stored(
    [`staging ${'x '.repeat(4000)}`, `staging ${'x '.repeat(9000)}`, 'staging \0', 'staging'],
    0,
    [
      { type: 'reply-text', row: 4, channel: 'reasoning', text: 'staging' },
      { type: 'reply-ended', row: 4, outcome: 'complete' },
      { type: 'call', row: 5, id: 'a', tool: 'files/read', arguments: '{"path":"staging"}' },
      { type: 'call-ended', row: 5, outcome: 'completed', content: 'staging' },
      { type: 'reply-text', row: 6, channel: 'answer', text: 'staging again' },
      { type: 'reply-ended', row: 6, outcome: 'failed' },
    ],
  );
  expect((await search(id, 'staging')).excerpts.map(({ row }) => row)).toEqual([3]);
});

it('does not recall what was set aside, and finds what a rewind or a new turn changed after indexing', async () => {
  const { stored, ask, excerpts, search, chats } = await setUp();
  const rewound = { type: 'branched', row: 4, from: 2, contextFrom: 0, reason: 'rewound' };
  const id = await stored([PORT, 'Fine.', 'The staging port is 1111.', 'Fine.'], 5, [rewound]);
  await ask(id, 'Which staging port?', 'The staging port was named above.');
  expect(excerpts()).toEqual([PORT]);
  const rows = async () => (await search(id, 'staging')).excerpts.map(({ row }) => row).toSorted();
  expect(await rows()).toEqual([0, 6, 7]);
  await (await chats.get(id)).rewind(6);
  expect(await rows()).toEqual([0]);
});

it('keeps to its budget, around the match, and to less in a small window', async () => {
  const texts = Array.from(
    { length: 10 },
    (_, n) => `${'lorem '.repeat(600)}staging port ${n} ${'ipsum '.repeat(600)}`,
  );
  for (const [profile, most] of [
    [{}, 3000],
    [{ contextWindowTokens: 16_000 }, 1800],
  ]) {
    const { stored, ask, excerpts } = await setUp({}, { profile });
    await ask(await stored(texts, 10), 'Which staging port?');
    expect(excerpts().map((text) => /staging port (\d)/.exec(text)[1])).toEqual(['9', '8', '7', '6']);
    expect(excerpts().join('').replaceAll('…', '').length).toBeLessThanOrEqual(most);
  }
});

it('reaches other chats only while the user agrees, and never from a chat limited to one file', async () => {
  const { stored, ask, excerpts, settings, chats, chat } = await setUp();
  await stored([PORT, 'Fine.']);
  const id = await stored(['Hello', 'Hi.'], 2);
  expect(await ask(id, 'Which staging port?')).not.toContain('8443');
  settings.coversAllChats = true;
  await ask(id, 'Which staging port?', 'I see it now.');
  expect(excerpts()).toEqual([PORT]);

  await chat.setScope({ kind: 'file', uri: 'file:///a.ts', path: 'a.ts' });
  expect(await ask(chat.id, 'Which staging port?')).not.toContain('8443');
  settings.coversAllChats = false;
  expect(await ask((await chats.get(id)).id, 'Go on')).toMatch(/no longer available.*I see it now/);
  expect(excerpts()).toEqual([]);
});

it('counts another chat’s excerpt at its size, and sends it the same in every request', async () => {
  const { stored, ask, messages, chat } = await setUp({ coversAllChats: true });
  await stored([PORT + ' lorem'.repeat(300), 'Fine.']);
  await ask(chat.id, 'Which staging port?');
  const before = messages();
  await ask(chat.id, 'Go on');
  expect(messages().slice(0, before.length)).toEqual(before);
  const { tokens } = (await Conversation.load(chat.log)).sent.find(({ label }) => label?.kind === 'memory');
  expect(tokens).toBeGreaterThan(600);
  expect(
    estimateTokens(
      before
        .slice(1)
        .map(({ content }) => content)
        .join(''),
    ) - tokens,
  ).toBeLessThan(10);
});

it.each(['this window', 'another window'])(
  'neither stores nor sends an excerpt of a chat that was deleted in %s, nor the replies that drew on it',
  async (where) => {
    const { stored, ask, search, onDisk, chats, chat, openWindow } = await setUp({ coversAllChats: true });
    const source = await stored([PORT, 'Fine.']);
    expect(await ask(chat.id, 'Which staging port?', 'The zebra gate is 8443.')).toContain(PORT);
    await ask(chat.id, 'Go on', 'Something unrelated.');
    const fork = await chats.fork(chat.id, 3);
    const third = crypto.randomUUID();
    expect(await ask(third, 'Where is the zebra gate?', 'The giraffe door is 8443.')).toContain('zebra gate is 8443');

    await (where === 'this window' ? chats : (await openWindow()).chats).delete(source);
    expect(onDisk()).not.toContain('listens');
    for (const id of [chat.id, fork, third, crypto.randomUUID()]) {
      expect(await ask(id, 'The staging port, zebra gate or giraffe door?')).not.toContain('8443');
    }
    expect(await ask(chat.id, 'Go on')).toContain('Something unrelated.');
    expect((await search(chat.id, '8443', true)).excerpts).toEqual([]);
  },
);

it('ranks a search by rare words, names the word to show, and asks no model', async () => {
  const { stored, search, server } = await setUp();
  const other = await stored(['A retryPolicy elsewhere', 'Fine.']);
  const id = await stored(['A policy on tabs', 'A policy on names', 'Our RETRY_POLICY backs off', 'Another policy']);
  const { excerpts, isComplete } = await search(id, 'retry policies');
  expect([excerpts.length, isComplete, server.requests]).toEqual([4, true, []]);
  expect(excerpts[0]).toMatchObject({
    chatId: id,
    row: 2,
    role: 'user',
    word: 'RETRY_POLICY',
    title: 'A policy on tabs',
  });
  expect((await search(id, 'retry', true)).excerpts.map(({ chatId }) => chatId).toSorted()).toEqual(
    [id, other].toSorted(),
  );
});

it('answers without waiting for a slow index, and then reads only what a turn needs', async () => {
  const { stored, ask, excerpts, search, storage, chats, parts } = await setUp({}, { patienceMs: 1 });
  const id = await stored(
    [PORT, ...Array.from({ length: 599 }, (_, n) => `Message ${n} ${'lorem '.repeat(100)}`)],
    600,
  );
  await chats.get(id);
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  const { read } = storage;
  const reads = vi.spyOn(storage, 'read').mockImplementation(async (path) => {
    if (path.endsWith('000001-0.jsonl')) await gate;
    return read(path);
  });
  await ask(id, 'Which staging port?');
  expect([excerpts(), (await search(id, 'staging')).isComplete]).toEqual([[], false]);

  open();
  parts.patienceMs = 60_000;
  await eventually(async () => expect((await search(id, 'staging')).isComplete).toBe(true));
  reads.mockClear();
  await ask(id, 'Which staging port?');
  expect(excerpts()).toEqual([PORT]);
  // The segment of the match, and the last one, which taking the chat's lock reads.
  expect(new Set(reads.mock.calls.flat().filter((path) => path.endsWith('.jsonl'))).size).toBe(2);
});

it.each([
  ['eight short chats', 8, 0],
  ['three long chats', 3, 8],
])('keeps the words of %s, and still recalls in one that it has dropped', async (_, kept, fillers) => {
  const { stored, ask, excerpts, search } = await setUp();
  const update = vi.spyOn(MessageIndex.prototype, 'update');
  onTestFinished(() => update.mockRestore());
  const words = (at: number) => Array.from({ length: 1000 }, (_, word) => 1000 * at + word).join(' ');
  const texts = [PORT, 'Noted.', ...Array.from({ length: fillers }, (_, at) => words(at))];
  const [first, ...others] = await Promise.all(Array.from({ length: kept + 1 }, () => stored(texts, texts.length)));
  async function indexAfter(ids: string[]) {
    for (const id of [...ids, first]) await search(id, 'staging');
    return update.mock.contexts.at(-1);
  }
  const index = await indexAfter([]);
  expect(await indexAfter(others.slice(1))).toBe(index);

  for (const id of others) await search(id, 'staging');
  await ask(first, 'Which staging port?');
  expect(excerpts()).toEqual([PORT]);
  expect(update.mock.contexts.at(-1)).not.toBe(index);
});
