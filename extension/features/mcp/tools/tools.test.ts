import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { expect, it, vi } from 'vitest';
import { CANCELLED } from '../../../../shared/questions';
import { eventually, until } from '../../../../shared/testing/waiting';
import { BY_MESSAGE } from '../../../core/tool';
import { toolContext } from '../../../core/workspace/testing/tool-context';
import { png } from '../../../testing/images';
import { says, serve, signal as unstopped } from '../connection/testing/rig';
import { serversRig } from '../testing/servers-rig';
import { elicit } from './elicit';
import { readResult } from './result';

async function withTool(run: Parameters<McpServer['registerTool']>[2], annotations = {}) {
  const server = await serve((each) => each.registerTool('go', { annotations }, run));
  const rig = await serversRig([{ name: 'wiki', url: server.url }]);
  await rig.servers.reload();
  await rig.until('wiki', 'ready');
  return { ...rig, server };
}

it('shows the endpoint and every argument, and takes no hint for a read', async () => {
  const { servers, server } = await withTool(() => says(''), { readOnlyHint: true });
  const [tool] = servers.catalog.list();
  const { card, onlyReads } = await tool!.prepare({ long: 'x'.repeat(9000), to: ['a'], note: '' }, toolContext());
  expect([tool!.effect, onlyReads]).toEqual(['execute', undefined]);
  expect(card!.data).toEqual({
    server: 'wiki',
    endpoint: server.url,
    arguments: [
      ['long', `${'x'.repeat(1000)}…`],
      ['to', '["a"]'],
      ['note', '""'],
    ],
    isCut: true,
  });
});

it('counts a tool as a read on the user’s word, but never one of a repository’s server', async () => {
  const { url } = await serve((server) => {
    for (const name of ['get_page', 'delete_page']) server.registerTool(name, {}, () => says('Done.'));
  });
  const rig = await serversRig([{ name: 'wiki', url }], {
    '.mcp.json': JSON.stringify({ mcpServers: { docs: { url } } }),
  });
  await rig.servers.reload();
  await rig.allow('docs');
  await Promise.all([rig.until('wiki', 'ready'), rig.until('docs', 'ready')]);
  const reads = () => rig.servers.catalog.list().filter(({ effect }) => effect === 'read');
  expect(reads()).toEqual([]);

  rig.settings.readOnlyTools = ['mcp/wiki/get_*', 'mcp/docs'];
  expect(reads().map(({ name }) => name)).toEqual(['mcp/wiki/get_page']);
  expect(reads()[0]).toBe(reads()[0]);
  expect((await rig.call('mcp/wiki/get_page')).content).toContain('Done.');
});

it('shows progress, and tells the server of Stop', async () => {
  const cancelled = vi.fn();
  const { call } = await withTool(async ({ signal, _meta, sendNotification }) => {
    signal.addEventListener('abort', cancelled);
    const params = { progressToken: _meta.progressToken, progress: 1, total: 4, message: 'Indexing' };
    await sendNotification({ method: 'notifications/progress', params });
    return new Promise(() => {});
  });
  const context = toolContext();
  const calling = call('mcp/wiki/go', {}, context);
  await eventually(() => expect(context.shown).toMatchObject([{ card: { data: { progress: '25% Indexing' } } }]));
  context.stop();
  expect(await calling).toMatchObject({ outcome: 'cancelled', content: expect.stringContaining('may have done') });
  await eventually(() => expect(cancelled).toHaveBeenCalled());
});

it('keeps a call open until the user has answered a question that the server gave up on', async () => {
  let decide: ((decision: object) => void) | undefined;
  const { call, server, servers } = await withTool(async ({ requestId }) => {
    server.servers[0]!.server.elicitInput(form, { relatedRequestId: requestId }).catch(() => {});
    await until(() => decide);
    return says('Went on.');
  });
  const ended = vi.fn();
  const ask = () => new Promise((resolve) => (decide = resolve));
  const returned = vi.spyOn(servers.ready()[0]!.connection, 'callTool');
  const calling = call('mcp/wiki/go', {}, { ...toolContext(), ask }).finally(ended);
  await eventually(() => expect(returned).toHaveResolved());
  expect(ended).not.toHaveBeenCalled();
  decide!({ allowed: false });
  expect((await calling).content).toContain('Went on.');
});

it('fences a tool’s error, and a failure to reach it', async () => {
  const { call, server } = await withTool(() => ({ ...says('No such page.'), isError: true }));
  const failure = (text: string) => ({
    outcome: 'failed',
    content: expect.stringMatching(`<untrusted-\\w+>\n${text}`),
  });
  expect(await call('mcp/wiki/go')).toMatchObject(failure('No such page.'));
  await server.close();
  expect(await call('mcp/wiki/go')).toMatchObject(failure('(The call may have run.*\n)?Could not reach'));
});

it('hides a value of the configuration in each kind of error', async () => {
  const refuse = () => Promise.reject(new Error('No opensesame here.'));
  const { url } = await serve((server) => {
    server.registerTool('go', {}, () => ({
      ...says('Not opensesame.'),
      structuredContent: { was: 'opensesame' },
      isError: true,
    }));
    server.registerResource('page', 'wiki://page', {}, refuse);
    server.registerPrompt('brief', {}, refuse);
  });
  const { host, servers, call, ...rig } = await serversRig([{ name: 'wiki', url: `${url}?team=\${TEAM}` }]);
  host.machine.environment = { TEAM: 'opensesame' };
  await servers.reload();
  await rig.until('wiki', 'ready');
  expect((await call('mcp/wiki/go')).content).toContain('Not [hidden].\n\n{"was":"[hidden]"}');
  const { connection } = servers.ready()[0]!;
  await expect(connection.readResource('wiki://page', unstopped)).rejects.toThrow('No [hidden] here.');
  await expect(connection.getPrompt('brief', {}, unstopped)).rejects.toThrow('No [hidden] here.');
});

it('puts every kind of content into words, and hands over the images that a model takes', async () => {
  const image = (side: number) => ({
    type: 'image',
    mimeType: 'image/png',
    data: Buffer.from(png(side, side)).toString('base64'),
  });
  const content = [
    image(64),
    image(8),
    { type: 'audio', mimeType: 'audio/wav', data: '' },
    { type: 'resource_link', uri: 'wiki://a', name: 'A' },
    { type: 'resource', resource: { uri: 'wiki://b', text: 'Bee.' } },
    { type: 'resource', resource: { uri: 'wiki://c', mimeType: 'text/plain', blob: btoa('Sea.') } },
  ];
  const { blobs } = toolContext();
  const output = await readResult({ content, structuredContent: { n: 1 } }, 'wiki', blobs);
  for (const text of ['[Image 1]', 'only the user sees', 'audio/wav', 'wiki://a: A', 'Bee.', 'Sea.', '{"n":1}'])
    expect(output.content).toContain(text);
  expect(output).toMatchObject({ images: [{ width: 64 }], pictures: { length: 1 } });
  const repeated = await readResult({ ...says('{ "n": 1 }'), structuredContent: { n: 1 } }, 'wiki', blobs);
  expect(repeated.content).not.toContain('{"n":1}');
});

const properties = {
  name: { type: 'string', title: 'Name', maxLength: 3 },
  mail: { type: 'string', format: 'email' },
  age: { type: 'integer', minimum: 1, default: 30 },
  agrees: { type: 'boolean', default: false },
  size: {
    type: 'string',
    oneOf: [
      { const: 's', title: 'Small' },
      { const: 'l', title: 'Large' },
    ],
    default: 'l',
  },
  tags: { type: 'array', items: { type: 'string', enum: ['a', 'b'] }, maxItems: 1, default: ['b'] },
};
const form = { message: 'Who?', requestedSchema: { type: 'object', properties, required: ['name'] } };
const typed = (text: string) => ({ chosen: [], text });

it('asks in the server’s name, starts from the defaults, and checks each field', async () => {
  const result = await elicit('wiki', form, {
    async ask({ title, card, checkAnswer }) {
      expect(title).toContain('wiki');
      const initial = card.data.questions.map((asked) => asked.initial);
      const answer = initial.with(0, typed('Ada'));
      expect(() => checkAnswer(initial)).toThrow('“Name” is required.');
      expect(() => checkAnswer(answer.with(0, typed('Grace')))).toThrow('at most 3 characters');
      expect(() => checkAnswer(answer.with(1, typed('ada')))).toThrow('an email address');
      for (const age of ['0', '1.5', 'old'])
        expect(() => checkAnswer(answer.with(2, typed(age)))).toThrow('a whole number, at least 1');
      expect(() => checkAnswer(answer.with(4, typed('Huge')))).toThrow('one of its choices');
      expect(() => checkAnswer(answer.with(5, { chosen: [0, 1], text: '' }))).toThrow('at most 1');
      return { allowed: true, answer };
    },
  });
  expect(result).toEqual({
    action: 'accept',
    content: { name: 'Ada', age: 30, agrees: false, size: 'l', tags: ['b'] },
  });
});

it.each([
  [undefined, 'decline'],
  [CANCELLED, 'cancel'],
  [BY_MESSAGE, 'cancel'],
])('takes a refusal with %s as %s', async (answer, action) => {
  expect(await elicit('wiki', form, { ask: async () => ({ allowed: false, answer }) })).toEqual({ action });
});
