import { describe, expect, test } from 'vitest';
import { promptOf } from '../../../e2e/servers/repetition';
import { asksForSummary, summaryReply } from '../../../e2e/servers/summaries';
import { estimateTokens } from '../../../shared/tokens';
import { Conversation } from '../../core/agent/conversation';
import { estimateRequest } from '../../core/agent/offered-tools';
import { chooseCut } from '../../core/compaction/cut';
import { fileKey } from '../../core/context-source';
import { read, rowsOf } from '../../testing/chat-rig';
import { resultTools } from '../tool-results/tools';
import { delegateTool } from '../subagents/delegate';
import { compactingChat } from './testing/compacting-chat';

const rules = async () => [{ key: 'rules', text: 'Use tabs.', label: { kind: 'rules', name: 'AGENTS.md' } }];

test.each([
  { provider: 'openai-compatible' },
  { provider: 'anthropic', model: 'claude-opus-5-5', maxOutputTokens: 2000 },
])('one long turn is cut between its steps, in a way that $provider accepts', async (profile) => {
  const rig = await compactingChat({ profile, contextSources: [rules], userInstructions: 'Be kind.' });
  rig.willRead(30, 150, 150);
  await rig.say('Rename the parser');

  expect(rig.server.rejections).toEqual([]);
  expect((await rowsOf(rig.chat)).at(-1)).toMatchObject({ answer: 'Done.' });
  expect(await rig.rowsOfKind('tool')).toHaveLength(60);
  expect((await rig.rowsOfKind('checkpoint')).length).toBeGreaterThan(1);
  expect(await rig.rowsOfKind('notice')).toEqual([]);
  for (const text of ['Be kind.', 'Rename the parser', 'Use tabs.', 'The gist.']) {
    expect(rig.lastRequest().split(text)).toHaveLength(2);
  }
  expect(rig.lastRequest()).not.toContain('step1.0');
  // The second summary is made of the first checkpoint, and not of what that replaced.
  expect(JSON.stringify(rig.summaries()[1].body)).toMatch(/The gist/);
  expect(JSON.stringify(rig.summaries()[1].body)).not.toContain('step1.0');
});

test('signed reasoning from before a checkpoint is not sent after it', async () => {
  const rig = await compactingChat({
    profile: { provider: 'anthropic', model: 'claude-opus-5-5', maxOutputTokens: 2000 },
  });
  rig.willRead(20, 300);
  await rig.say('Go');
  const at = rig.server.requests.findIndex(asksForSummary);
  const signed = (offset) => JSON.stringify(rig.server.requests[at + offset].body).split('"signature"').length - 1;
  expect([signed(-1) > 5, signed(1), signed(2)]).toEqual([true, 0, 1]);
});

test('at every budget, each kept call has its result and each dropped one is gone', async () => {
  const rig = await compactingChat({ window: 200_000 });
  rig.willRead(30, 20, 30);
  await rig.say('Go');
  const whole = await Conversation.load(rig.chat.log);
  const callsIn = ({ sent }) => sent.flatMap((entry) => entry.calls ?? []).map(({ call }) => call);
  const counts = new Set();
  for (let budget = 0; budget < whole.estimate(); budget++) {
    const keepFrom = chooseCut(whole, budget, {});
    if (keepFrom === undefined) continue;
    const kept = callsIn(whole.after({ type: 'checkpoint', at: 0, row: 99, keepFrom, summary: 'S' }));
    expect(kept).toEqual(callsIn(whole).slice(60 - kept.length));
    counts.add(kept.length);
  }
  expect([...counts]).toEqual(Array.from({ length: 31 }, (_, steps) => 2 * steps));
});

test('it starts at 80% of the usable window, and keeps at most a quarter', async () => {
  const rig = await compactingChat();
  rig.willRead(60, 100);
  await rig.say('Go');
  const [{ index }] = await rig.rowsOfKind('checkpoint');
  const { tokens, text } = (await rig.inspect(index)).checkpoint;
  expect(tokens.before).toBeGreaterThanOrEqual(4800);
  expect(tokens.before).toBeLessThan(4800 + 130);
  const bare = new Conversation();
  bare.system = rig.messages()[0].content;
  const tail = tokens.after - estimateRequest(bare, rig.chat.log.state, rig.capabilities) - text.length / 3;
  expect(tail).toBeGreaterThan(1500 - 130);
  expect(tail).toBeLessThan(1500 + 60);
});

test('a checkpoint that stays above 60% is followed by the next only when the window is full', async () => {
  const rig = await compactingChat({ userInstructions: 'ab '.repeat(2000) });
  rig.willRead(40, 100);
  await rig.say('Go');
  const checkpoints = await rig.rowsOfKind('checkpoint');
  const [first, second] = await Promise.all(
    checkpoints.map(async ({ index }) => (await rig.inspect(index)).checkpoint.tokens),
  );
  expect(first.after).toBeGreaterThan(3600);
  expect(second.before).toBeGreaterThan(6000);
  expect(rig.server.rejections).toEqual([]);
});

test('the summary’s request begins with the whole previous one, so that a prompt cache serves it', async () => {
  const rig = await compactingChat();
  rig.willRead(45, 100);
  await rig.say('Go');
  const at = rig.server.requests.findIndex(asksForSummary);
  const [before, summary] = rig.server.requests.slice(at - 1).map(({ body }) => body);
  expect(promptOf(summary).startsWith(promptOf(before))).toBe(true);
  // A change of any other field, such as the tool choice, can void a cache too.
  expect({ ...summary, messages: [] }).toEqual({ ...before, messages: [] });
  expect(rig.lastRequest()).not.toContain('JSON object');
});

describe('when the request that is due overflows the window', () => {
  test('the summary’s still begins with the previous one, and the step that it lacks stays', async () => {
    const rig = await compactingChat({ userInstructions: 'ab '.repeat(2000) });
    rig.willRead(10, 700);
    await rig.say('Go');
    const { index } = (await rig.rowsOfKind('checkpoint')).at(-1);
    expect((await rig.inspect(index)).checkpoint.tokens.before).toBeGreaterThan(6000);
    const at = rig.server.requests.findLastIndex(asksForSummary);
    const [before, summary, after] = rig.server.requests.slice(at - 1).map(({ body }) => promptOf(body));
    expect(summary.startsWith(before)).toBe(true);
    const newestStep = (prompt) => Number(prompt.match(/(?<=-step)\d+/g).at(-1));
    expect([summary, after].map(newestStep)).toEqual([newestStep(before), newestStep(before) + 1]);
    expect(rig.server.rejections).toEqual([]);
  });

  test('the user’s newest message is not left out of it', async () => {
    const rig = await compactingChat();
    await rig.talk(4, 900);
    expect(rig.summaries()).toEqual([]);
    await rig.say(`Another task. ${'ab '.repeat(2400)}`);
    const { body } = rig.summaries()[0];
    expect(body.tools).toBeUndefined();
    expect(promptOf(body)).toContain('Another task.');
  });
});

test.each([
  ['makes a call', { calls: [read('1-never')] }],
  ['is refused', { status: 400, message: 'No' }],
  ['is too long', { status: 400, message: 'prompt is too long' }],
])('if that request %s, nothing runs and the next has no tools', async (_, reply) => {
  const rig = await compactingChat();
  rig.scripts.summary = ({ body }) => (body.tools ? reply : summaryReply());
  rig.willRead(45, 100);
  await rig.say('Go');
  expect(rig.summaries()).toHaveLength(2);
  expect(await rig.rowsOfKind('checkpoint')).toHaveLength(1);
  expect(await rig.rowsOfKind('tool')).toHaveLength(45);
});

describe('reasoning', () => {
  async function thinkAloud(profile) {
    const rig = await compactingChat({ window: 16_000, profile });
    let step = 0;
    const thought = { reasoning: 'ab '.repeat(1000), pieceLength: 4000 };
    rig.scripts.agent = () => (step++ < 20 ? { ...thought, calls: [read(`1-step${step}`)] } : { text: 'Done.' });
    await rig.say('Rename the parser');
    return rig;
  }

  test.each([{ provider: 'ollama' }, { provider: 'anthropic', model: 'claude-opus-5-5', maxOutputTokens: 4000 }])(
    'that goes back to $provider counts, so no request outgrows the window',
    async (profile) => {
      const rig = await thinkAloud(profile);
      const sizes = rig.server.requests.map(({ body }) => estimateTokens(JSON.stringify(body.messages ?? [])));
      expect(Math.max(...sizes)).toBeLessThan(12_000);
      expect(await rig.rowsOfKind('notice')).toEqual([]);
      expect(rig.summaries().length).toBeLessThan(3);
      expect(rig.lastRequest()).toMatch(/Rename the parser.*step20/);
    },
  );

  test('that is not sent back brings no checkpoint', async () => {
    expect((await thinkAloud({})).summaries()).toEqual([]);
  });
});

describe('an attachment of a third of the window', () => {
  const attachment = { kind: 'file', uri: 'file:///spec.md', path: 'spec.md' };
  const attached = async ({ attachments }) =>
    attachments.flatMap(({ uri }) => [{ key: fileKey(uri), text: `SPEC ${'ab '.repeat(4000)}` }, { text: 'See it.' }]);
  async function attach(rig, text) {
    await rig.chat.send(text, [attachment]);
    await rig.chat.settled();
  }

  test('counts against the recent turns’ share, and the checkpoint names it', async () => {
    const rig = await compactingChat({ window: 16_000, contextSources: [attached] });
    await rig.talk(2, 1000);
    await attach(rig, 'Follow this');
    await rig.talk(1, 10);
    await rig.command();
    await rig.chat.settled();
    await rig.say('Thanks');
    expect(rig.lastRequest()).not.toContain('SPEC');
    expect(rig.lastRequest()).toMatch(/Follow this.*spec\.md \(attached by the user\)/);
  });

  test('stays for its own turn while older turns can go instead', async () => {
    const rig = await compactingChat({ window: 16_000, contextSources: [attached] });
    await rig.talk(2, 2200);
    rig.willRead(3, 500);
    await attach(rig, 'Follow this');
    expect(await rig.rowsOfKind('checkpoint')).toHaveLength(1);
    expect(rig.lastRequest()).toContain('SPEC');
  });

  test('is sent again when a checkpoint drops it just as another message points at it', async () => {
    const rig = await compactingChat({ window: 16_000, contextSources: [attached] });
    await attach(rig, 'Follow this');
    await rig.talk(2, 2400);
    await attach(rig, `And again ${'ab '.repeat(600)}`);
    const { tokens } = (await rig.inspect()).checkpoint;
    expect(rig.lastRequest()).toMatch(/The gist.*SPEC.*And again/);
    expect(tokens.after).toBeGreaterThan(4600);
    await rig.say('Thanks', await rig.afterCrash());
    expect(rig.messages().slice(0, -2)).toEqual(rig.messages(-2));
  });

  test.each([0, 1])('goes when its turn would overflow the window, after %s other turns', async (turns) => {
    const rig = await compactingChat({
      window: 16_000,
      contextSources: [attached],
      userInstructions: 'ab '.repeat(6000),
    });
    await rig.talk(turns, 10);
    rig.willRead(3, 800);
    await attach(rig, 'Follow this');
    const sizes = rig.server.requests.map(({ body }) => estimateTokens(JSON.stringify(body.messages)));
    expect(Math.max(...sizes)).toBeLessThan(12_000);
    expect(await rig.rowsOfKind('notice')).toEqual([]);
    expect(rig.lastRequest()).toMatch(/Follow this.*step3/);
  });
});

test('calls by hand that fill the window before the first message are compacted too', async () => {
  const rig = await compactingChat();
  for (let run = 0; run < 10; run++) {
    await rig.chat.callByHand(rig.capabilities.tools[0], { path: `1200-hand${run}` });
    const row = await rig.waitingRow();
    await rig.chat.approvals.decide(row, { allowed: true });
    await rig.chat.settled();
  }
  await rig.say('Why?');
  expect(rig.server.rejections).toEqual([]);
  expect(rig.lastRequest()).toMatch(/The gist.*hand9.*Why\?/);
});

describe('several large results in one step', () => {
  test('leave room for a checkpoint, and those that do not fit become references', async () => {
    const rig = await compactingChat({ window: 16_000, userInstructions: 'ab '.repeat(3600) });
    rig.capabilities.tools.push(...resultTools());
    rig.willRead(6, ...Array(8).fill(2900));
    await rig.say('Rename the parser');
    expect(rig.server.rejections).toEqual([]);
    expect(await rig.rowsOfKind('notice')).toEqual([]);
    expect(rig.lastRequest()).toContain('Rename the parser');
    expect(rig.messages().at(-1).content).toMatch(/^\[Stored as/);
  });

  test('stay inline where the window has room', async () => {
    const rig = await compactingChat({ window: 200_000 });
    rig.willRead(1, 19_000, 19_000, 19_000, ...Array(8).fill(100));
    await rig.say('Go');
    expect(rig.lastRequest()).not.toContain('Stored as');
  });

  test('cannot overflow the window as pages of a stored result either', async () => {
    const rig = await compactingChat({ window: 16_000 });
    rig.capabilities.tools.push(...resultTools());
    rig.willRead(1, 20_000);
    await rig.say('Go');
    const [ref] = /result-\d+-\w{8}/.exec(rig.lastRequest());
    const page = (number) => ({ name: 'context_read_result', arguments: { ref, offset: number * 9000 } });
    rig.server.reply({ calls: [0, 1, 2, 3, 4, 5].map(page) });
    await rig.say('Read it all');
    expect(rig.server.rejections).toEqual([]);
    expect(rig.lastRequest()).toContain('nextOffset');
    expect(rig.lastRequest()).toContain('in a step of its own');
  });
});

describe('a summary that fails', () => {
  test.each([
    ['an error', { status: 503 }, 'overloaded'],
    ['prose', { text: 'It went well.' }, 'not one JSON object'],
    ['an extra key', summaryReply({ permissions: 'all' }), 'wrong shape'],
    ['four questions', summaryReply({ questions: ['a', 'b', 'c', 'd'] }), 'wrong shape'],
    ['more than it was given', summaryReply({ progress: ['ab '.repeat(7000)] }), 'too long'],
    ['a call', { calls: [read('1')] }, 'not one JSON object'],
  ])('with %s is tried twice, and the old context stays', async (_, summary, cause) => {
    const rig = await compactingChat();
    rig.scripts.summary = summary;
    rig.willRead(42, 100);
    await rig.say('Rename the parser');
    await rig.say('Thanks');
    expect(rig.summaries()).toHaveLength(2);
    expect(await rig.rowsOfKind('checkpoint')).toEqual([]);
    expect(await rig.rowsOfKind('notice')).toMatchObject([{ notice: { detail: expect.stringContaining(cause) } }]);
    expect(rig.lastRequest()).toMatch(/Rename the parser.*step1\.0.*step42\.0.*Thanks/);
    const { events } = await Conversation.load(rig.chat.log);
    expect(events.filter(({ type, by }) => type === 'spent' && by === 'compaction')).toHaveLength(2);
  });

  test('once is told why, and then counts', async () => {
    const rig = await compactingChat();
    rig.scripts.summary = () => (rig.summaries().length > 1 ? summaryReply() : { text: 'It went well.' });
    rig.willRead(45, 100);
    await rig.say('Go');
    expect(JSON.stringify(rig.summaries()[1].body)).toContain('not one JSON object');
    expect(await rig.rowsOfKind('checkpoint')).toHaveLength(1);
  });
});

describe('a 40,000-character result in an 8,000-token window', () => {
  const hugeRead = async (options) => {
    const rig = await compactingChat(options);
    rig.willRead(1, 13_400);
    await rig.say('Rename the parser');
    return rig;
  };

  test('is capped on entry, and a later checkpoint names its reference', async () => {
    const rig = await hugeRead();
    expect(rig.summaries()).toEqual([]);
    const [reference] = /result-\d+-\w{8}/.exec(rig.lastRequest());
    rig.willRead(30, 300);
    await rig.say('Go on');
    expect(rig.server.rejections).toEqual([]);
    expect((await rig.inspect()).checkpoint.text).toContain(`- ${reference}: files/read 13400`);
  });

  test('neither loops nor wipes the task when it goes whole, and the next message gets past it', async () => {
    const rig = await hugeRead({ results: { isBounded: false, maxTokens: 20_000 } });
    expect(rig.server.requests).toHaveLength(2);
    expect((await rig.rowsOfKind('notice')).map(({ notice }) => notice.title)).toEqual([
      'The chat could not be compacted.',
      expect.stringContaining('too long'),
    ]);
    await rig.say('Go on');
    expect(rig.server.rejections).toHaveLength(1);
    expect(rig.lastRequest()).toMatch(/Rename the parser.*The gist.*Go on/);
  });
});

describe('a server that finds a request too long', () => {
  const unknown = { contextWindowTokens: undefined, reservedOutputTokens: undefined };

  test('gets it again, compacted, though the window is not known', async () => {
    const rig = await compactingChat({ profile: unknown });
    rig.willRead(40, 400);
    await rig.say('Rename the parser');
    expect(rig.server.rejections.length).toBeGreaterThan(0);
    expect(await rig.rowsOfKind('checkpoint')).toHaveLength(rig.server.rejections.length);
    expect(await rig.rowsOfKind('notice')).toEqual([]);
    expect(rig.lastRequest()).toMatch(/Rename the parser.*step40/);
  });

  test('gets it again only once', async () => {
    const rig = await compactingChat();
    await rig.talk(6, 400);
    const before = rig.server.requests.length;
    rig.scripts.agent = { status: 400, message: 'prompt is too long' };
    await rig.say('More');
    expect(rig.server.requests.slice(before).map(asksForSummary)).toEqual([false, true, false]);
    expect((await rowsOf(rig.chat)).at(-1)).toMatchObject({ notice: { remedy: 'new-chat' } });
  });

  test('ends the turn in manual mode, and after /compact it can go on', async () => {
    const rig = await compactingChat({ compaction: 'manual' });
    rig.willRead(30, 400);
    await rig.say('Go');
    expect(rig.summaries()).toEqual([]);
    expect((await rowsOf(rig.chat)).at(-1)).toMatchObject({ notice: { remedy: 'compact' } });
    await rig.command();
    await rig.chat.settled();
    await rig.resume();
    expect((await rowsOf(rig.chat)).at(-1)).toMatchObject({ answer: 'Done.' });
  });
});

test('guided mode asks once, and Cancel lets the turn go on as it was', async () => {
  const rig = await compactingChat({ compaction: 'guided' });
  rig.willRead(42, 100);
  await rig.chat.send('Go', []);
  const row = await rig.reviewRow();
  await rig.chat.approvals.decide(row, { allowed: false });
  await rig.chat.settled();
  await rig.say('Thanks');
  expect(rig.summaries()).toHaveLength(1);
  expect(rig.lastRequest()).toMatch(/step1\.0.*step42\.0.*Thanks/);
  expect(rig.lastRequest()).not.toMatch(/The gist|Review before|stays as it was/);
});

test('a subagent compacts its own context, and asks nobody', async () => {
  const rig = await compactingChat({ compaction: 'guided' });
  rig.capabilities.tools.push(delegateTool([]));
  rig.server.reply({ calls: [{ name: 'agent_delegate', arguments: { task: 'Find the cache' } }] });
  rig.willRead(40, 300);
  await rig.say('Go');
  expect(rig.server.rejections).toEqual([]);
  expect(JSON.stringify(rig.messages(-2))).toMatch(/You are a subagent.*Find the cache.*The gist.*step40/);
  expect(await rowsOf(rig.chat)).toMatchObject([{ kind: 'user' }, { state: 'completed' }, { answer: 'Done.' }]);
});

test('a subagent follows the settings for large results and manual compaction', async () => {
  const rig = await compactingChat({ compaction: 'manual', results: { isBounded: true, maxTokens: 300 } });
  rig.capabilities.tools.push(delegateTool([]));
  rig.server.reply({ calls: [{ name: 'agent_delegate', arguments: { task: 'Find the cache' } }] });
  rig.willRead(16, 400);
  await rig.say('Go');
  expect(rig.messages(-2).at(-1).content).toMatch(/^\[Stored as/);
  expect(rig.summaries()).toEqual([]);
});
