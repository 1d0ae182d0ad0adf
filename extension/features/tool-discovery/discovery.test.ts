import { expect, test } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { Features } from '../../core/features';
import { chatRig, read, tool } from '../../testing/chat-rig';
import { showTools } from './tool-list';
import { discoveryTools } from './tools';

const CORE = ['files_read', 'files_write', 'tools_search', 'tools_describe'];
const call = (name: string, input: object) => ({ name, arguments: input });
const special = (name: string, description: string, effect = 'read') => ({
  ...tool(name, effect, () => `ran ${name}`),
  description,
  specialty: name.split('/')[0],
});
const GROUPS = [
  special('mail/list', 'List the messages in the inbox.'),
  special('mail/send', 'Send an email message.', 'execute'),
  special('database/query', 'Run SQL and list the rows.'),
];
const many = (group: string, count: number) =>
  Array.from({ length: count }, (_, n) => special(`${group}/op${n}`, `Operation ${group}x${n}x of a large server.`));

async function setUp(extra = [], options = {}) {
  const rig = await chatRig(options);
  rig.capabilities.tools.push(...GROUPS, ...extra, ...discoveryTools);
  const offered = () => rig.server.requests.at(-1).body.tools.map((spec) => spec.function?.name ?? spec.name);
  async function step(calls, chat = rig.chat) {
    if (calls.length > 0) rig.server.reply({ calls });
    rig.server.reply({ text: 'Done.' });
    await rig.say('Go', chat);
    return rig.messages().findLast(({ role }) => role === 'tool')?.content;
  }
  return { ...rig, offered, step };
}

test('only the core tools are offered, the groups are named once, and a new group is only appended', async () => {
  const { step, offered, messages, capabilities } = await setUp(many('tracker', 300));
  await step([]);
  expect(offered()).toEqual(CORE);
  const first = messages();
  expect(first[1].content).toContain('\nmail: mail_list, mail_send\ndatabase: database_query\ntracker: 300 tools<');
  await step([]);
  capabilities.tools.push(special('late/comer', 'Late.'));
  await step([]);
  expect(offered()).toEqual(CORE);
  expect(messages().slice(0, first.length)).toEqual(first);
  expect(JSON.stringify(messages()).match(/<more-tools>/g)).toHaveLength(2);
});

test('a search offers the group of its best match, and only names the others', async () => {
  const { step, offered } = await setUp();
  const found = await step([call('tools_search', { query: 'list SQL rows of a database' })]);
  expect(found).toMatch(/^You have these now:\ndatabase_query: Run SQL.*\nGet these with tools_describe:\nmail_list/);
  expect(offered()).toEqual([...CORE, 'database_query']);
  expect(await step([call('tools_search', { query: 'xylophone' })])).toMatch(/^No tool matches[^]*mail: mail_list/);
  expect(offered()).toEqual([...CORE, 'database_query']);
});

test('found tools keep the order of their finding, through compaction and a reload', async () => {
  const { step, offered, chat, afterCrash, messages } = await setUp();
  expect(await step([call('tools_describe', { names: ['database/query', 'nothing'] })])).toMatch(
    /^\{"name":"database_query".*"required":\["path"\].*\nThere is no tool or group named nothing/,
  );
  await step([call('tools_describe', { names: 'mail' })]);
  const all = [...CORE, 'database_query', 'mail_list', 'mail_send'];
  expect(offered()).toEqual(all);
  const { rowCount } = chat.log.state;
  chat.log.append({ type: 'checkpoint', row: rowCount, keepFrom: rowCount, summary: 'Tools were found.' });
  await step([], await afterCrash());
  expect(offered()).toEqual(all);
  expect(JSON.stringify(messages())).toContain('<more-tools>');
});

test('a call to a tool that was not offered passes the gate, and brings its group', async () => {
  const { server, chat, waitingRow, offered, messages } = await setUp();
  server.reply({ calls: [call('mail_send', { path: 'a' })] });
  server.reply({ text: 'Done.' });
  await chat.send('Go', []);
  await chat.approvals.decide(await waitingRow(), { allowed: true });
  await chat.settled();
  expect(messages().at(-1).content).toBe('ran mail/send');
  expect(offered()).toEqual([...CORE, 'mail_list', 'mail_send']);
});

test('a tool that a result, an error or context names is offered in that same request', async () => {
  const failing = tool('files/fail', 'read', () => Promise.reject(new Error('Use notes_edit.')));
  const { step, offered, capabilities } = await setUp([failing, special('notes/edit', 'Edit.')]);
  await step([read('database_query')]);
  expect(offered().at(-1)).toBe('database_query');
  await step([call('files_fail', { path: 'a' })]);
  expect(offered().at(-1)).toBe('notes_edit');
  capabilities.contextSources = [async () => [{ key: 'mode', text: 'Now call mail_list.' }]];
  await step([]);
  expect(offered().slice(-2)).toEqual(['mail_list', 'mail_send']);
});

test('a made-up name lists only what is offered, and a tool out of scope cannot be found', async () => {
  const { step, offered } = await setUp([{ ...special('disk/read', 'Read the disk.'), needs: 'machine' }]);
  expect(await step([call('made_up', {})])).toContain(`Use one of: ${CORE.join(', ')}.`);
  expect(await step([call('tools_describe', { names: ['disk_read'] })])).toContain('There is no tool or group');
  expect(offered()).toEqual(CORE);
});

test('of a large group only the matches come, and the oldest make way below 128 tools', async () => {
  const groups = Array.from({ length: 11 }, (_, n) => `g${n}`);
  const { step, offered } = await setUp([...many('tracker', 300), ...groups.flatMap((group) => many(group, 12))]);
  await step([call('tools_describe', { names: ['tracker_op7'] })]);
  expect(offered()).toEqual([...CORE, 'tracker_op7']);
  await step([call('tools_search', { query: 'op212' })]);
  expect(offered()).toContain('tracker_op212');
  expect(offered().length).toBeLessThanOrEqual(CORE.length + 9);
  await step(groups.map((group) => call('tools_describe', { names: [group] })));
  expect(offered()).toHaveLength(CORE.length + 96);
  expect(offered().at(-1)).toBe('g10_op11');
});

test('found tools take at most a quarter of a small window', async () => {
  const profile = { contextWindowTokens: 7000, reservedOutputTokens: 1000 };
  const { step, offered, server } = await setUp(
    ['one', 'two', 'three', 'four'].flatMap((group) => many(group, 12)),
    { profile },
  );
  await step(['one', 'two'].map((group) => call('tools_describe', { names: [group] })));
  expect(offered().filter((name) => name.startsWith('two'))).toHaveLength(12);
  expect(offered()).not.toContain('one_op0');
  await step([read('one_op0 three_op0 four_op0')]);
  expect(offered()).toEqual(expect.arrayContaining(['one_op0', 'three_op0', 'four_op0']));
  expect(
    estimateTokens(
      JSON.stringify(
        server.requests
          .at(-1)
          .body.tools.slice(CORE.length)
          .map((spec) => spec.function),
      ),
    ),
  ).toBeLessThanOrEqual(1500);
});

test('signed reasoning is dropped when the tools change, and kept while they do not', async () => {
  const { server, say } = await setUp([], { profile: { provider: 'anthropic', model: 'claude-sonnet-4-5' } });
  const signed = () => JSON.stringify(server.requests.at(-1).body).match(/(?<="thinking":")\w+/g);
  server.reply({ reasoning: 'First', calls: [read('a')] });
  server.reply({ reasoning: 'Second', text: 'Done.' });
  await say('Go');
  expect(signed()).toEqual(['First']);
  server.reply({ reasoning: 'Third', calls: [call('tools_describe', { names: ['mail'] })] });
  server.reply({ reasoning: 'Fourth', calls: [read('a')] });
  server.reply({ text: 'Done.' });
  await say('Go on');
  expect(signed()).toEqual(['Fourth']);
  expect(server.rejections).toEqual([]);
});

test('/tools lists by standing, filters by a query, and with “all” says why a tool is not available', async () => {
  const { step, chat, chats, capabilities } = await setUp([{ ...special('disk/read', 'Read.'), needs: 'machine' }]);
  await step([call('tools_describe', { names: ['database'] })]);
  const permissions = { standingOf: async ({ name }) => ({ rule: name === 'mail/send' ? 'deny' : undefined }) };
  async function list(text, toolsUnavailable?) {
    let shown;
    const parts = {
      chats,
      permissions,
      tools: async () => capabilities.tools,
      outside: new Features().outside,
      switches: { disabled: () => [] },
      environment: () => ({ toolsUnavailable }),
    };
    await showTools({ ...parts, showText: async (_, given) => void (shown = given) }, chat.id, text);
    return shown;
  }
  expect(await list('')).toMatch(
    /In every request \(5\)[^]*database\/query[^]*Found when needed \(1\)[^]*Not available here: 2/,
  );
  expect((await list('inbox')).match(/^ {2}\S+/gm)).toEqual(['  mail/list']);
  expect(await list('all')).toMatch(/Always denied \(1\)\n {2}mail\/send[^]*scope \(1\)\n {2}disk\/read/);
  expect(await list('all inbox', 'untrusted')).toContain('The workspace is not trusted (1)');
  expect(await list('allergy')).toContain('match "allergy"\n\nNone.');
});
