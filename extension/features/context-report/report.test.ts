import { expect, it } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { ChatLog } from '../../core/log/chat-log';
import { chatRig, read, tool } from '../../testing/chat-rig';
import { compactingChat } from '../compaction/testing/compacting-chat';
import { reportContext } from './report';

const LIMITS = { window: 16_000, reserve: 4000 };
const item = (kind, name, text, leftOut = undefined) => ({ key: name, text, label: { kind, name, leftOut } });
const rules = async () => [item('rules', 'AGENTS.md', 'r'.repeat(300), ['AGENTS.md was cut.'])];
const others = async () => [item('attachment', 'a.ts', 'a'.repeat(60)), item('memory', 'Earlier', 'm'.repeat(30))];

async function setUp() {
  const rig = await chatRig({ contextSources: [rules, others] });
  rig.capabilities.tools.push({ ...tool('web/fetch', 'read', () => ''), specialty: 'web' });
  const parts = { capabilities: () => rig.capabilities, limitsOf: () => LIMITS, previewed: [rules] };
  // From the files, as after a reload.
  const report = async () => reportContext(rig.chat.id, await ChatLog.open(rig.storage, rig.chat.id), parts);
  async function append(...events) {
    for (const event of events) rig.chat.log.append(event);
    await rig.chat.log.flush();
  }
  return { ...rig, parts, report, append };
}

const sizes = ({ parts }) => Object.fromEntries(parts.map(({ kind, tokens }) => [kind, tokens]));

it('accounts for what the server got in the last request, part by part', async () => {
  const { server, say, report, messages } = await setUp();
  server.reply({ calls: [read('a.ts')] });
  server.reply({ text: 'All is well.' });
  await say('Read a.ts');
  const shown = await report();
  expect(sizes(shown)).toEqual({
    system: estimateTokens(messages()[0].content),
    tools: expect.any(Number),
    rules: 100,
    attachment: 20,
    memory: 10,
    messages: 3,
    results: 4 + 5 + 4,
  });
  expect(shown.parts[1].items.map(({ name }) => name.replace('/', '_')).toSorted()).toEqual(
    server.requests.at(-1).body.tools.map((each) => each.function.name),
  );
  expect(shown).toMatchObject({ ...LIMITS, isPreview: false, addedSince: 4 });
  expect(shown.leftOut).toMatchObject([
    { name: 'Tools not yet offered', items: [{ name: 'web/fetch' }] },
    { name: 'AGENTS.md was cut.' },
  ]);
});

it('shows what a new chat starts with, even without a model', async () => {
  const { report, parts, server } = await setUp();
  parts.limitsOf = () => expect.unreachable('No model is set up.');
  const shown = await report();
  expect(Object.keys(sizes(shown))).toEqual(['system', 'tools', 'rules']);
  expect([shown.isPreview, shown.window, server.requests]).toEqual([true, undefined, []]);
});

it('counts a reference at its own size, and says what it spared', async () => {
  const { report, append } = await setUp();
  await append(
    { type: 'user', row: 0, text: 'Go', attachments: [] },
    { type: 'reply-ended', outcome: 'complete' },
    { type: 'call', row: 1, id: 'a', tool: 'a/b', arguments: '{}' },
    { type: 'call-ended', row: 1, outcome: 'completed', content: 'x'.repeat(9000), standIn: 'y'.repeat(300) },
    { type: 'reply-text', row: 2, channel: 'answer', text: 'Done.' },
    { type: 'reply-ended', row: 2, outcome: 'complete' },
  );
  const shown = await report();
  expect(sizes(shown).references).toBe(102);
  expect(shown.leftOut).toContainEqual(
    expect.objectContaining({ name: 'Results replaced by references', tokens: 2900 }),
  );
});

it('shows the summary in place of earlier messages right after a compaction', async () => {
  const { server, say, report, append } = await setUp();
  for (const text of ['One', 'Two']) {
    server.reply({ text: 'Yes' });
    await say(text);
  }
  await append({ type: 'checkpoint', row: 4, summary: 's'.repeat(3000), keepFrom: 2 });
  const shown = await report();
  expect(shown.isPreview).toBe(true);
  expect(sizes(shown)).toMatchObject({ messages: 2, rules: 100 });
  expect(sizes(shown).summary).toBeGreaterThan(1000);
  expect(shown.leftOut).toContainEqual({ name: 'Earlier messages, which the summary stands for' });
});

it('agrees with the request that followed a compaction within a turn', async () => {
  const { chat, capabilities, talk, willRead, say, summaries, server } = await compactingChat({
    contextSources: [rules],
  });
  await talk(1);
  willRead(12, 600);
  await say('Read on');
  expect(summaries()).not.toEqual([]);
  const shown = await reportContext(chat.id, chat.log, { capabilities: () => capabilities, limitsOf: () => LIMITS });
  const { tools: _, ...held } = sizes(shown);
  const texts = server.requests
    .at(-1)
    .body.messages.flatMap(({ content, tool_calls = [] }) => [
      content,
      ...tool_calls.map((call) => Object.values(call.function)),
    ]);
  const counted = Object.values(held).reduce((sum, tokens) => sum + tokens);
  expect(counted / estimateTokens(texts.flat().join(''))).toBeCloseTo(1, 1.7);
  expect([shown.isPreview, held.rules]).toEqual([false, 100]);
});
