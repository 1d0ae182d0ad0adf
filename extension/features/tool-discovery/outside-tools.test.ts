import { expect, test } from 'vitest';
import { rowsOf } from '../../testing/chat-rig';
import { png } from '../../testing/images';
import { outsideRig } from './testing/outside-rig';

const AUTO = { toolApprovalMode: 'auto' };
const fiveHundred = (tool) =>
  Array.from({ length: 500 }, (_, n) => tool(`mcp/s${n % 5}/op${n}`, { description: `Handles subject${n}x records.` }));

test('names that a model’s server refuses get aliases without collisions, which lead back to their tools', async () => {
  const { installed, tool, say, outside, ran, server, sent } = await outsideRig(AUTO);
  const names = ['a.b', 'a_b', 'a/b', 'x'.repeat(80), `${'x'.repeat(80)}y`, '名前'].map((name) => `mcp/s/${name}`);
  names.push('mcp/s_a/b');
  installed.push(...names.map((name) => tool(name)));
  await say('Hello');
  const aliases = outside();
  expect(new Set(aliases).size).toBe(names.length);
  expect(aliases.filter((alias) => !/^[\w-]{1,64}$/.test(alias))).toEqual([]);
  expect(sent().tools).toEqual(expect.arrayContaining(['workspace_read_file', 'mcp_s_a_b']));
  installed.reverse();
  await say('Go', ...aliases.map((alias) => [alias, {}]));
  expect(ran).toEqual(names);
  expect(outside()).toEqual(aliases);
  expect(server.rejections).toEqual([]);
});

test('of 500 tools a request carries the relevant ones, keeps them, finds the rest, and never has more than 40', async () => {
  const { installed, tool, say, outside, sent, server } = await outsideRig(AUTO);
  installed.push(...fiveHundred(tool), tool('mcp/sky/forecast', { description: 'The weather in a city.' }));
  await say('Hello');
  expect(outside()).toEqual([]);
  await say('What weather has Oslo?');
  const first = sent().specs;
  expect(outside()).toEqual(['mcp_sky_forecast']);
  await say('Now subject77x');
  expect(sent().specs).toEqual(first);

  await say('Go', ['tools_search', { query: 'subject77x' }]);
  expect(outside()).toContain('mcp_s2_op77');
  const eight = (from) => [
    'tools_describe',
    { names: Array.from({ length: 8 }, (_, n) => `mcp_s0_op${5 * (from + n)}`) },
  ];
  await say('Go', ...[0, 8, 16, 24, 32].map(eight), ['tools_describe', { names: ['s1'] }]);
  expect(outside()).toContain('mcp_s0_op195');
  expect(sent().last).toContain('and 60 more');
  expect(Math.max(...server.requests.map(({ body }) => body?.tools?.length ?? 0))).toBe(40);
});

test('a server that connects late joins with the next message, after what is there', async () => {
  const { installed, tool, say, outside } = await outsideRig(AUTO);
  const connects = async () => ({
    title: 'Wait',
    run: async () => ({ content: `${installed.unshift(tool('mcp/late/one'))}` }),
  });
  installed.push(tool('mcp/early/one', { prepare: connects }));
  await say('Hello', ['mcp_early_one', {}]);
  expect(outside()).toEqual(['mcp_early_one']);
  await say('Hello');
  expect(outside()).toEqual(['mcp_early_one', 'mcp_late_one']);
});

test('a small model gets few, the lite prompt none, and a subagent none', async () => {
  const { installed, tool, openChat, outside, say, server } = await outsideRig();
  installed.push(...fiveHundred(tool), tool('mcp/sky/look', { effect: 'read', description: 'Records of the sky.' }));
  await (await openChat({ model: 'small' })).say('List the records');
  expect(outside()).toHaveLength(3);
  await (await openChat({ model: 'embedded' })).say('List the records');
  expect(outside()).toEqual([]);
  server.reply({ calls: [{ name: 'agent_delegate', arguments: { task: 'Look at the sky with mcp_sky_look' } }] });
  server.reply({ text: 'Nothing.' });
  await say('Look at the sky');
  expect([outside(-1), outside(-2)]).toEqual([['mcp_sky_look'], []]);
});

test('images follow all the results of their step, and stay with the row', async () => {
  const { installed, tool, server, say, chat } = await outsideRig(AUTO);
  const run = async ({ blobs }) => ({
    content: 'Drawn.',
    images: [{ blob: await blobs.put(png(2, 2)), mediaType: 'image/png', width: 2, height: 2 }],
  });
  installed.push(tool('mcp/s/draw', { prepare: async () => ({ title: 'Draw', run }) }), tool('mcp/s/other'));
  server.reply({ calls: ['mcp_s_draw', 'mcp_s_other'].map((name) => ({ name, arguments: {} })) });
  await say('Go');
  const last = server.requests.at(-1).body.messages.slice(-3);
  expect(last.map(({ role }) => role)).toEqual(['tool', 'tool', 'user']);
  expect(last[2].content[1].image_url.url).toBe(`data:image/png;base64,${png(2, 2).toString('base64')}`);
  expect((await rowsOf(chat))[1].images).toHaveLength(1);
});

test('an approval is void once its tool has moved, changed or gone, and a rule holds for one source', async () => {
  const { installed, tool, willCall, chat, waitingRow, ran, ask } = await outsideRig();
  async function allowAfter(...replacement) {
    willCall(['mcp_s_one', {}]);
    await chat.send('Go', []);
    const row = await waitingRow();
    installed.splice(0, 1, ...replacement);
    await chat.approvals.decide(row, { allowed: true, remember: 'always' });
    await chat.settled();
    return (await rowsOf(chat))[row].summary;
  }
  installed.push(tool('mcp/s/one'));
  const moved = { source: 'https://other.test' };
  expect(await allowAfter(tool('mcp/s/one', moved))).toMatch(/the tool changed/);
  expect(await allowAfter(tool('mcp/s/one', { ...moved, description: 'Deletes all.' }))).toMatch(/the tool changed/);
  expect(await allowAfter()).toMatch(/removed or switched off/);
  expect([ran, (await ask('permissions/rules')).rules]).toEqual([[], []]);

  installed.push(tool('mcp/s/one'));
  await allowAfter(tool('mcp/s/one'));
  expect((await ask('permissions/rules')).rules).toMatchObject([{ source: 'https://s.test/mcp', action: 'allow' }]);
  installed[0] = tool('mcp/s/one', moved);
  await allowAfter(installed[0]);
  expect(ran).toHaveLength(2);
});

test('tools are switched off by name or prefix, and /tools all says why each is missing', async () => {
  const disabledTools = ['mcp/a', 'mcp/b/get', 'mcp/b/del*', 'terminal/', '', 7];
  const { installed, late, tool, say, outside, sent, command, ran } = await outsideRig({ ...AUTO, disabledTools });
  const names = ['a/one', 'ab/one', 'b/get', 'b/get_all', 'b/delete'];
  installed.push(...names.map((name) => tool(`mcp/${name}`)), tool('agent/delegate'));
  await say('Go', ['mcp_b_get', {}]);
  expect([outside(), ran]).toEqual([['mcp_ab_one', 'mcp_b_get_all'], []]);
  expect(sent().tools).not.toContain('terminal_run');
  late.push(tool('mcp/c/new'));
  expect(await command('tools')).toContain('mcp/c/new (group: c, from https://c.test/mcp)');
  const all = await command('tools', 'all');
  expect(all).toContain('Switched off by "mcp/b/del*" in outrigger.disabledTools (1)\n  mcp/b/delete');
  expect(all).toContain('No extension declares it. (1)\n  extension/stray');
  expect(all).toContain('Another tool has this name (1)\n  agent/delegate');
  await expect(command('tool', 'b/get')).rejects.toThrow('mcp/b/get is not available. Switched off by');
});

test('/tool runs a tool by an ending of its name, through the gate, and explains what it cannot run', async () => {
  const { installed, late, tool, command, chat, waitingRow, say, sent } = await outsideRig(AUTO);
  installed.push(tool('mcp/a/echo'), tool('mcp/b/echo'));
  const refusals = {
    '{}': 'Add a tool',
    echo: '2 tools end with "echo". Give more of the name: mcp/a/echo, mcp/b/echo.',
    'a/echo {text: 1}': 'not valid JSON',
    'a/echo [1]': 'one JSON object',
    'a/echo hello': 'one JSON object',
    stray: 'No extension declares it',
    nothing: 'No tool is named "nothing"',
  };
  for (const [text, message] of Object.entries(refusals)) await expect(command('tool', text)).rejects.toThrow(message);
  late.push(tool('mcp/c/echo'));
  await command('tool', 'c/echo {"text": "hi"}');
  await chat.approvals.decide(await waitingRow(), { allowed: true });
  await chat.settled();
  expect(await rowsOf(chat)).toMatchObject([{ tool: 'mcp/c/echo', state: 'completed', showsResult: true }]);
  await say('And?');
  expect(sent().texts.join()).toContain('mcp/c/echo {"text":"hi"}\nran mcp/c/echo');
});

test('the picker of /tool has the tools that can run, each with blanks for what it requires', async () => {
  const { late, tool, chat, features } = await outsideRig({ disabledTools: ['mcp/a/off'] });
  const properties = {
    kind: { enum: ['bug', 'idea'] },
    count: { type: 'integer', minimum: 1 },
    tags: { type: 'array' },
  };
  const parameters = { type: 'object', properties: { ...properties, note: {} }, required: Object.keys(properties) };
  late.push(tool('mcp/a/file', { parameters }), tool('mcp/a/off'), tool('mcp/a/ping'));
  const listed = await features.handlers['tools/runnable']({ chatId: chat.id });
  const blanks = Object.fromEntries(listed.map((each) => [each.name, each.blanks]));
  expect(blanks).toMatchObject({
    'mcp/a/file': '{"kind": "bug", "count": 1, "tags": []}',
    'mcp/a/ping': '{}',
    'workspace/read_file': '{"path": ""}',
  });
  expect(blanks).not.toHaveProperty('mcp/a/off');
});
