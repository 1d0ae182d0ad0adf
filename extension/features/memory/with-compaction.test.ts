import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { summaryReply } from '../../../e2e/servers/summaries';
import { eventually } from '../../../shared/testing/waiting';
import { estimateTokens } from '../../../shared/tokens';
import { read } from '../../testing/chat-rig';
import { compactingChat } from '../compaction/testing/compacting-chat';
import { reportContext } from '../context-report/report';
import { memoryFeature } from '.';

const PORT = 'The staging server listens on port 8443.';
const QUESTION = 'Which staging port?';

async function setUp(coversAllChats = true) {
  const settings = { isOn: true, coversAllChats, maxCharacters: 3000, maxResults: 4 };
  const rig = await compactingChat();
  const { chats, storage, capabilities, scripts } = rig;
  const memory = memoryFeature({ chats, storage, settings: () => settings, patienceMs: 60_000 });
  Object.assign(capabilities, { contextSources: memory.contextSources, quotes: memory.quotes });
  onTestFinished(() => memory.disposables[0].dispose());
  // It notes the port if it is shown it, as a real model would.
  scripts.summary = ({ body }) => summaryReply({ progress: JSON.stringify(body).match(/[\w ]+8443/g) ?? [] });

  const source = crypto.randomUUID();
  if (coversAllChats) await rig.say(PORT, await chats.get(source));
  const onDisk = () =>
    readdirSync(rig.root, { recursive: true, withFileTypes: true })
      .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), 'utf8') : []))
      .join('\n');
  const report = () =>
    reportContext(rig.chat.id, rig.chat.log, { capabilities: () => capabilities, limitsOf: () => ({ reserve: 0 }) });
  return { ...rig, settings, source, onDisk, report };
}

it('recalls an answer that a compaction dropped', async () => {
  const { say, talk, scripts, summaries, lastRequest } = await setUp(false);
  scripts.summary = summaryReply();
  scripts.agent = { text: PORT };
  await say('Look around');
  await talk(10, 600);
  expect(summaries()).not.toEqual([]);
  expect(lastRequest()).not.toContain('8443');
  await say(QUESTION);
  expect(lastRequest()).toContain(PORT);
});

it.each(['when the window fills', 'by hand'])('keeps another chat out of a summary made %s', async (when) => {
  const { say, talk, command, scripts, summaries, lastRequest, chat, chats, source, onDisk } = await setUp();
  scripts.agent = { text: 'I recall 8443.' };
  await say(QUESTION);
  expect(lastRequest()).toContain(PORT);
  await talk(when === 'by hand' ? 5 : 10, 600);
  if (when === 'by hand') await command();
  await chat.settled();
  expect(chat.log.state.contextFrom).toBeGreaterThan(1);
  expect(JSON.stringify(summaries().map(({ body }) => body))).not.toContain('8443');

  await say('What do you recall?');
  expect(lastRequest()).toContain('I recall 8443.');
  await chats.delete(source);
  await say('What do you recall?');
  expect(lastRequest()).not.toContain('8443');
  expect(onDisk()).not.toContain('listens');
});

it('withholds the replies of a long turn, though a compaction within it dropped the excerpt', async () => {
  const { say, scripts, summaries, lastRequest, chats, source, onDisk } = await setUp();
  let step = 0;
  scripts.agent = () =>
    step++ < 12 ? { text: 'Trying 8443.', calls: [read(`600-${step}`)] } : { text: 'It is 8443.' };
  await say(QUESTION);
  expect(summaries()).not.toEqual([]);
  expect(lastRequest()).not.toContain(PORT);

  await chats.delete(source);
  scripts.agent = { text: 'Done.' };
  await say('Go on');
  expect(lastRequest()).toContain('is withheld');
  expect(lastRequest()).not.toContain('8443');
  expect(onDisk()).not.toContain('listens');
});

it.each(['Stop', 'a crash'])('withholds a reply that %s cut short, and not the next turn’s', async (cause) => {
  const { say, scripts, lastRequest, chat, chats, source, afterCrash, onDisk } = await setUp();
  scripts.agent = { text: 'It is 8443, and more', holdAfter: '8443' };
  await chat.send(QUESTION, []);
  await eventually(async () => expect(JSON.stringify(await chat.feed.page(0, 9))).toContain('It is 8443'));
  const next = cause === 'Stop' ? chat : await afterCrash();
  chat.stop();
  await chat.settled();
  await chats.delete(source);
  expect(onDisk()).not.toContain('listens');

  scripts.agent = { text: 'Something else.' };
  await say('Never mind', next);
  await say('Go on', next);
  expect(lastRequest()).toMatch(/is withheld.*Something else/);
  expect(lastRequest()).not.toContain('8443');
});

it('shows in /context what the server got of another chat, and what it no longer gets', async () => {
  const { say, settings, messages, report } = await setUp();
  const memory = async () => (await report()).parts.find(({ kind }) => kind === 'memory').items;
  const sentTokens = () => estimateTokens(messages()[1].content.split(`\n\n${QUESTION}`)[0]);
  await say(QUESTION);
  expect(await memory()).toEqual([{ name: expect.stringMatching(/^From “The staging.*8443/), tokens: sentTokens() }]);

  settings.coversAllChats = false;
  await say('Go on');
  expect(await memory()).toEqual([{ name: 'Note in place of an excerpt', tokens: sentTokens() }]);
  expect((await report()).leftOut).toEqual([{ name: expect.stringContaining('may no longer use') }]);
});
