import { describe, expect, test, vi } from 'vitest';
import { until } from '../../../shared/testing/waiting';
import type { Selection, Strategy } from '../../../shared/models';
import type { Chat } from '../../core/chat/chat';
import type { Tool } from '../../core/tool';
import { chatRig, read, rowsOf, tool, write } from '../../testing/chat-rig';
import { exportTranscript } from '../chat/export';
import { openView } from '../chat/testing/window';
import { modesFeature } from '.';
import { presentTool } from './present';

const present = (kind = 'plan', markdown = '1. Write a.ts') => ({
  name: 'ui_present',
  arguments: { kind, title: 'Cache', markdown },
});
const run = { name: 'files_run', arguments: { path: 'ls' } };
const done = { text: 'Done.' };

async function modesRig(selection: Selection = {}, defaultStrategy: () => Strategy = () => 'fast') {
  const permissions = { standingOf: async () => ({ mode: 'auto' as const }), remember: async () => {} };
  const rig = await chatRig({ services: { permissions, defaultStrategy } });
  const { chat, chats, server, capabilities, written } = rig;
  const documents: [string, string][] = [];
  const feature = modesFeature({
    chats,
    views: { onChange() {} },
    showMarkdown: async (...document) => void documents.push(document),
  });
  const writing: Tool = {
    ...capabilities.tools[1],
    prepare: async ({ path }) => ({
      title: path,
      run: async () => ({ content: 'Written.', changeId: `change-${written.push(path)}` }),
    }),
  };
  const running = tool('files/run', 'execute', (command) => `${written.push(command)}`);
  const { contextSources, answerChecks } = feature;
  Object.assign(capabilities, { contextSources, answerChecks });
  capabilities.tools = [capabilities.tools[0], writing, running, presentTool];
  await chat.choose(selection);
  const request = (name: string, params: object) => feature.handlers[name]({ chatId: chat.id, ...params });
  const script = (...replies: object[]) => replies.map((reply) => server.reply(reply));

  return {
    ...rig,
    feature,
    documents,
    request,
    script,
    /** Returns the plan's row. */
    async plan(markdown?: string) {
      script({ calls: [present('plan', markdown)], pieceLength: 50_000 });
      await rig.say('Add a cache');
      return chat.log.state.rowCount - 1;
    },
    async proceed(row: number, comments?: string) {
      await request('modes/proceed', { row, comments });
      await chat.settled();
    },
  };
}

const summariesIn = async (chat: Chat) => (await rowsOf(chat)).flatMap((row) => row.summary ?? []);

describe('modes', () => {
  test.each([
    [{ mode: 'ask' }, 'Refused in Ask mode'],
    [{ mode: 'plan' }, 'Refused in Plan mode'],
    [{ strategy: 'planning' }, 'Needs an approved plan'],
  ])('%o reads, and refuses edits and commands even in Auto', async (selection, summary) => {
    const { script, say, chat, written, messages } = await modesRig(selection);
    script({ calls: [read('a.ts'), write('a.ts'), run] }, done);
    await say('Change it');
    expect(written).toEqual([]);
    expect(await summariesIn(chat)).toEqual([summary, summary]);
    expect(JSON.stringify(messages())).toContain('text of a.ts');
  });

  test('a switch adds one message at the end, and leaves the prompt and the tools as they were', async () => {
    const { script, say, request, server } = await modesRig();
    script(done, done, done, done);
    for (const mode of ['agent', 'ask', 'ask', 'agent']) {
      await request('modes/choose', { mode });
      await say('Hello');
    }
    const bodies = server.requests.filter(({ protocol }) => protocol === 'chat').map(({ body }) => body);
    for (const [step, body] of bodies.slice(1).entries()) {
      expect(body.tools).toEqual(bodies[0].tools);
      expect(body.messages.slice(0, bodies[step].messages.length)).toEqual(bodies[step].messages);
    }
    expect(JSON.stringify(bodies[3].messages).match(/<mode>\w+/g)).toEqual(['<mode>Ask', '<mode>Agent']);
  });

  test('a switch during a turn counts from the next call, and the model hears of it at the end', async () => {
    const { script, chat, written, messages } = await modesRig();
    const [, second] = script({ calls: [write('a.ts')] }, { calls: [write('b.ts')], holdAfter: '' }, done);
    await chat.send('Change both', []);
    await second.held;
    await chat.choose({ mode: 'plan' });
    second.release();
    await chat.settled();
    expect(written).toEqual(['a.ts']);
    expect(messages().slice(0, messages(-2).length)).toEqual(messages(-2));
    expect(messages().at(-1).content).toMatch(/^<mode>Plan mode/);
  });

  test('a switch also holds for a command that asks midway to do more', async () => {
    const { script, chat, capabilities, written, waitingRow, messages } = await modesRig();
    capabilities.tools[2] = tool('files/run', 'execute', async (command, { ask }) => {
      const { allowed, reason } = await ask({ title: 'Run it again' });
      return allowed ? `${written.push(command)}` : reason;
    });
    script({ calls: [run] }, done);
    await chat.send('Run it', []);
    const row = await waitingRow();
    await chat.choose({ mode: 'ask' });
    await chat.approvals.decide(row, { allowed: true });
    await chat.settled();
    expect(written).toEqual([]);
    expect(messages().at(-2).content).toContain('Ask mode');
  });

  test.each([{ mode: 'plan' }, { strategy: 'planning' }])(
    '%o names no tool to a model that has none',
    async (selection) => {
      const { script, say, capabilities, messages } = await modesRig(selection);
      capabilities.tools = [];
      script(done);
      await say('Add a cache');
      expect(JSON.stringify(messages())).not.toContain('ui_present');
      expect(JSON.stringify(messages()).includes('<mode>Plan')).toBe('mode' in selection);
    },
  );

  test('/plan switches and sends its task with the attachments, and alone it only switches', async () => {
    const { feature, chat, script } = await modesRig();
    const command = feature.slashCommands.find(({ name }) => name === 'plan');
    await command.run({ chatId: chat.id, text: '' });
    expect(chat.log.state).toMatchObject({ selection: { mode: 'plan' }, rowCount: 0 });
    script(done);
    const attachments = [{ kind: 'file', uri: 'file:///a.ts', path: 'a.ts' }];
    await command.run({ chatId: chat.id, text: 'Add a cache', attachments });
    await chat.settled();
    expect((await rowsOf(chat))[0]).toMatchObject({ text: 'Add a cache', attachments });
  });

  test('/clear and a fork keep the mode and the strategy, and a new chat does not', async () => {
    const rig = await chatRig();
    const { chats, shown, say, command, rpc } = await openView(rig);
    const chosen = { mode: 'ask', strategy: 'planning' };
    await (await chats.get(shown.status.id)).choose(chosen);
    rig.server.reply(done);
    await say('Hello');
    await rpc.request('chat/fork', { chatId: shown.status.id, row: 1 });
    expect(shown.status.selection).toMatchObject(chosen);
    await command('clear');
    expect(shown.status).toMatchObject({ title: '', selection: chosen });
    await command('new');
    expect(shown.status.selection).toEqual({});
  });

  test('a chat keeps the default strategy of its first turn', async () => {
    let strategy: Strategy = 'planning';
    const { script, say, written } = await modesRig({}, () => strategy);
    script({ calls: [write('a.ts')] }, done, { calls: [write('b.ts')] }, done);
    await say('One');
    strategy = 'fast';
    await say('Two');
    expect(written).toEqual([]);
  });
});

describe('Proceed', () => {
  test('switches to Agent and starts the work with the comments, once', async () => {
    const { plan, proceed, script, chat, written, messages } = await modesRig({ mode: 'plan', strategy: 'planning' });
    const row = await plan();
    script({ calls: [write('a.ts'), present('walkthrough')] }, done);
    const [first, second] = await Promise.allSettled([proceed(row, 'Use a Map.'), proceed(row)]);
    expect([first.status, second.status]).toEqual(['fulfilled', 'rejected']);
    expect(written).toEqual(['a.ts']);
    expect(chat.status.selection.mode).toBe('agent');
    expect(JSON.stringify(messages())).toContain('Proceed with the plan.\\n\\nUse a Map.');
    await expect(proceed(row)).rejects.toThrow('no longer');
  });

  test('is refused for an earlier plan, a rewound one, and a row that is no plan', async () => {
    const { plan, proceed, chat } = await modesRig({ mode: 'plan' });
    const [earlier, later] = [await plan(), await plan()];
    for (const row of [earlier, 0, 99]) await expect(proceed(row)).rejects.toThrow('no longer');
    await chat.rewind(later);
    await expect(proceed(later)).rejects.toThrow('no longer');
    expect(chat.status).toMatchObject({ plan: { row: earlier, isApproved: false }, selection: { mode: 'plan' } });
  });

  test('takes a plain reply as the plan, while it is the last row', async () => {
    const { script, say, proceed, chat, written } = await modesRig({ mode: 'plan', strategy: 'planning' });
    script({ text: 'First a.' }, { text: 'First b.' }, { calls: [write('b.ts'), present('walkthrough')] }, done);
    await say('Plan it');
    await say('Again');
    await expect(proceed(1)).rejects.toThrow('no longer');
    await proceed(chat.status.planReply);
    expect(written).toEqual(['b.ts']);
  });

  test('does not take a reply from another mode for a plan', async () => {
    const { script, say, proceed, chat } = await modesRig();
    script(done);
    await say('Hello');
    await chat.choose({ mode: 'plan' });
    await expect(proceed(1)).rejects.toThrow('no longer');
  });

  test('is not given by typing its words, or by the model going on in the same step', async () => {
    const { script, say, written } = await modesRig({ strategy: 'planning' });
    script({ calls: [present(), write('a.ts')] }, { calls: [write('a.ts')] }, done);
    await say('Add a cache');
    await say('Proceed with the plan.');
    expect(written).toEqual([]);
  });
});

describe('an approval', () => {
  test('outlasts steering, a reload and Continue, and lapses with the next task', async () => {
    const { plan, script, chat, request, written, afterCrash, resume, say } = await modesRig({ strategy: 'planning' });
    const row = await plan();
    const [first, , cut] = script(
      { calls: [write('a.ts')], holdAfter: '' },
      { calls: [write('b.ts')] },
      { ...done, holdAfter: '' },
    );
    await request('modes/proceed', { row });
    await first.held;
    await chat.enqueue({ text: 'Also b', attachments: [], steers: true });
    first.release();
    await cut.held;
    const reopened = await afterCrash();
    chat.stop();
    await chat.settled();

    script({ calls: [write('c.ts'), present('walkthrough')] }, done, { calls: [write('other.ts')] }, done);
    await resume(reopened);
    await say('Now something else', reopened);
    expect(written).toEqual(['a.ts', 'b.ts', 'c.ts']);
    expect(await summariesIn(reopened)).toEqual(['Needs an approved plan']);
  });

  test('holds for Regenerate, goes with a rewind, and returns with Restore', async () => {
    const { plan, proceed, script, chat, written } = await modesRig({ strategy: 'planning' });
    const row = await plan();
    script(done, { calls: [write('a.ts'), present('walkthrough')] }, done);
    await proceed(row);
    await chat.resend(row + 1);
    await chat.settled();
    expect(written).toEqual(['a.ts']);
    await chat.rewind(chat.log.state.rowCount - 1);
    expect(chat.status.plan).toEqual({ row, isApproved: false });
    await chat.restore(chat.log.state.rowCount - 1);
    expect(chat.status.plan).toEqual({ row, isApproved: true });
  });

  test('ends when the model presents another plan', async () => {
    const { plan, proceed, script, written } = await modesRig({ strategy: 'planning' });
    const row = await plan();
    script({ calls: [write('a.ts'), present(), write('b.ts')] });
    await proceed(row);
    expect(written).toEqual(['a.ts']);
  });

  test('leads to one reminder of a missing walkthrough', async () => {
    const { plan, proceed, script, messages, chat } = await modesRig({ strategy: 'planning' });
    const row = await plan();
    script({ calls: [write('a.ts')] }, done, { text: 'Still none.' });
    await proceed(row);
    expect(messages().at(-1).content).toContain('walkthrough now');
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ answer: 'Still none.' });
  });
});

describe('a document', () => {
  test('that is long travels as its start, and is whole and inert in Review and the export', async () => {
    const { plan, chat, request, documents } = await modesRig({ mode: 'plan' });
    const markdown = `${'- A step.\n'.repeat(500)}\n![x](https://example.test/x.png) End.`;
    const row = await plan(markdown);
    const { data } = (await rowsOf(chat))[row].card;
    expect(data.markdown.length).toBeLessThanOrEqual(4000);
    expect(await request('artifacts/read', { blob: data.blob })).toBe(markdown);
    await request('artifacts/open', { row });
    expect(documents).toEqual([['Plan Cache', markdown.replace('![', '&#33;[')]]);
    expect(await exportTranscript(chat.log)).toContain(documents[0][1]);
    await expect(request('artifacts/open', { row: 0 })).rejects.toThrow('no document');
  });

  test('that is a plan ends the turn, also when Continue presents it after a crash', async () => {
    const permissions = { standingOf: async () => ({ mode: 'auto', rule: 'ask' }) };
    const { server, chat, waitingRow, afterCrash } = await chatRig({ tools: [presentTool], services: { permissions } });
    server.reply({ calls: [present()] });
    server.replyAlways(done);
    await chat.send('Plan it', []);
    await waitingRow();
    const reopened = await afterCrash();
    await reopened.resume();
    await until(() => reopened.status.activity.kind === 'approval');
    await reopened.approvals.decide(reopened.log.state.rowCount - 1, { allowed: true });
    await reopened.settled();
    expect(server.requests).toHaveLength(1);
    expect(reopened.status.plan).toEqual({ row: 3, isApproved: false });
  });

  test('that is empty fails, and the turn goes on', async () => {
    const { script, say, chat } = await modesRig({ mode: 'plan' });
    script({ calls: [present('plan', ' ')] }, done);
    await say('Plan it');
    expect(await summariesIn(chat)).toEqual([expect.stringContaining('The plan is empty')]);
    expect(chat.status).toMatchObject({ plan: undefined, planReply: 2 });
  });
});

test('the status tells how long the turn has run, and nothing once it is idle', async () => {
  const { script, chat } = await modesRig();
  const [reply] = script({ ...done, holdAfter: '' });
  await chat.send('Hello', []);
  await reply.held;
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 90_000);
  expect(chat.status.elapsedMs).toBeGreaterThanOrEqual(90_000);
  now.mockRestore();
  reply.release();
  await chat.settled();
  expect(chat.status.elapsedMs).toBeUndefined();
});
