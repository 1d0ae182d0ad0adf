import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { CallToolRequestSchema, ElicitResultSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import type { CallOptions } from './port';
import { at, createRig, says, serve, signal } from './testing/rig';

/** A tool that runs until it is let go. */
async function slowTool() {
  const calls: { signal: AbortSignal; finish(): void }[] = [];
  const server = await serve((each) =>
    each.registerTool('slow', {}, async (extra) => {
      const params = { progressToken: extra._meta?.progressToken ?? '', progress: 1, total: 2 };
      await extra.sendNotification({ method: 'notifications/progress', params });
      await new Promise<void>((finish) => calls.push({ signal: extra.signal, finish }));
      return says('Done');
    }),
  );
  const rig = createRig();
  const connection = await rig.connect(at(server));
  async function begin(options: Partial<CallOptions> = {}) {
    const onProgress = vi.fn();
    const result = connection.callTool('slow', {}, { signal, onProgress, ...options });
    await expect.poll(() => onProgress).toHaveBeenCalledWith({ progress: 1, total: 2 });
    await expect.poll(() => calls).toHaveLength(1);
    return { result };
  }
  return { ...rig, server, connection, calls, begin };
}

function asking(server: McpServer): void {
  server.registerTool('ask', { inputSchema: { message: z.string() } }, async ({ message }, extra) => {
    const properties = { name: { type: 'string' }, size: { type: 'integer', default: 3 } } as const;
    const params = { message, requestedSchema: { type: 'object', properties } } as const;
    return says(JSON.stringify(await extra.sendRequest({ method: 'elicitation/create', params }, ElicitResultSchema)));
  });
}

test('a call reports progress, and outlasts the SDK’s minute', async () => {
  const { begin, calls } = await slowTool();
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const { result } = await begin();
  const waits = timers.mock.calls.map(([, milliseconds]) => milliseconds);
  expect(waits).toContain(2 ** 31 - 1);
  expect(waits).not.toContain(60_000);
  calls[0]?.finish();
  expect(await result).toEqual(says('Done'));
});

test('Stop reaches the server, and the connection goes on', async () => {
  const { begin, calls, connection } = await slowTool();
  const stop = new AbortController();
  const { result } = await begin({ signal: stop.signal });
  stop.abort(new Error('Stopped'));
  await expect(result).rejects.toThrow('Stopped');
  await expect.poll(() => calls[0]?.signal.aborted).toBe(true);
  await connection.ping(signal);
});

test('a call whose stream is cut fails, and is not sent again', async () => {
  const { begin, server } = await slowTool();
  const { result } = await begin();
  server.cutConnections();
  await expect(result).rejects.toThrow(/^The connection was cut .* not sent again/);
  expect(server.requests.filter(({ method }) => method === 'tools/call')).toHaveLength(1);
});

test('a change of a list is reported', async () => {
  const { server, changed } = await slowTool();
  // The stream for notifications opens in the background.
  await expect.poll(() => (server.servers[0]?.sendToolListChanged(), changed)).toContain('tools');
});

test('each of two calls gets its own question, with defaults filled in', async () => {
  const connection = await createRig().connect(at(await serve(asking)));
  const ask = (name: string) =>
    connection.callTool(
      'ask',
      { message: name },
      { signal, onElicit: async ({ message }) => ({ action: 'accept', content: { name: `${name} saw ${message}` } }) },
    );
  expect(await Promise.all([ask('a'), ask('b')])).toEqual(
    ['a saw a', 'b saw b'].map((name) => says(JSON.stringify({ action: 'accept', content: { name, size: 3 } }))),
  );
});

test('a question reaches its call over the older transport, and is declined where nobody can answer', async () => {
  const connection = await createRig().connect(at(await serve(asking, { sse: true })));
  const ask = (onElicit?: CallOptions['onElicit']) =>
    connection.callTool('ask', { message: '?' }, { signal, onElicit });
  expect(await ask(async () => ({ action: 'accept' }))).toEqual(says('{"action":"accept","content":{"size":3}}'));
  expect(await ask()).toEqual(says('{"action":"decline"}'));
});

test('a question is withdrawn when its call is stopped', async () => {
  const connection = await createRig().connect(at(await serve(asking)));
  const stop = new AbortController();
  let question: AbortSignal | undefined;
  const onElicit: CallOptions['onElicit'] = (_, withdrawn) => {
    question = withdrawn;
    stop.abort(new Error('Stopped'));
    return new Promise(() => {});
  };
  await expect(connection.callTool('ask', { message: '?' }, { signal: stop.signal, onElicit })).rejects.toThrow(
    'Stopped',
  );
  expect(question?.aborted).toBe(true);
});

test('a result that breaks its own schema is kept, with a note', async () => {
  const server = await serve(({ server }) => {
    const outputSchema = { type: 'object', required: ['total'] };
    server.registerCapabilities({ tools: {} });
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: [{ name: 'sum', inputSchema: { type: 'object' }, outputSchema }],
    }));
    server.setRequestHandler(CallToolRequestSchema, () => ({ ...says('5'), structuredContent: { sum: 5 } }));
  });
  const connection = await createRig().connect(at(server));
  await connection.listTools(signal);
  const { content } = await connection.callTool('sum', {}, { signal });
  expect(content).toMatchObject([{ text: '5' }, { text: expect.stringMatching(/does not match.*"total"/) }]);
});

test('a call that is cut before any response may have run, and the connection goes on', async () => {
  const server = await serve(() => {}, {
    intercept: ({ method }, response) => method === 'tools/call' && Boolean(response.destroy()),
  });
  const { connect, lost } = createRig();
  const connection = await connect(at(server));
  await expect(connection.callTool('work', {}, { signal })).rejects.toThrow(/^The call may have run/);
  await connection.ping(signal);
  expect(lost).toEqual([]);
});

test('a call that cannot connect has not run, and is a loss', async () => {
  const { connection, lost } = await slowTool();
  const cause = Object.assign(new Error('Refused'), { code: 'ECONNREFUSED' });
  const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new TypeError('fetch failed', { cause }));
  onTestFinished(() => fetch.mockRestore());
  await expect(connection.callTool('slow', {}, { signal })).rejects.toThrow(/^Could not reach \S+ Refused\.$/);
  await expect.poll(() => lost).toEqual(['The server stopped answering.']);
});
