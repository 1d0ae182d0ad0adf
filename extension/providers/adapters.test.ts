import { getEventListeners } from 'node:events';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Message } from '../core/model';
import { called, failureOf, protocols, recorded, setUp, user } from './testing/harness';

const read = (path: string) => ({ name: 'read', arguments: { path } });

describe.each(protocols)('%s', (protocol) => {
  test('streams reasoning, text and calls, and takes them back with their results', async () => {
    const { server, ask, lastBody } = await setUp(protocol, { server: { key: 'k-1' }, connection: { key: 'k-1' } });
    server.reply({ reasoning: 'Look first.', text: 'Reading 🛶.', calls: [read('a'), read('b')], inputTokens: 70 });
    server.reply({ text: 'Done.' });
    const first = await ask();
    expect(first).toMatchObject({
      reasoning: 'Look first.',
      answer: 'Reading 🛶.',
      reason: 'complete',
      usage: { inputTokens: 70 },
      calls: [
        { name: 'read', arguments: '{"path":"a"}' },
        { name: 'read', arguments: '{"path":"b"}' },
      ],
    });
    expect((await ask({ messages: [user('Hi'), recorded(first), user('And?')] })).answer).toBe('Done.');
    expect(JSON.stringify(lastBody())).toContain('Reading 🛶.');
    expect(server.rejections).toEqual([]);
  });

  test('the reply does not depend on the size of its pieces', async () => {
    const { server, ask } = await setUp(protocol);
    const text = fc.string({ unit: 'grapheme', minLength: 1 });
    const property = fc.asyncProperty(text, text, fc.integer({ min: 1, max: 9 }), async (one, other, pieceLength) => {
      server.reply({ reasoning: one, text: `.${other}`, calls: [read(one), read(other)], pieceLength });
      const { reasoning, answer, calls } = await ask();
      expect([reasoning, answer]).toEqual([one, `.${other}`]);
      expect(calls.map((call) => JSON.parse(call.arguments).path)).toEqual([one, other]);
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test('a request only grows at its end', async () => {
    const { server, ask } = await setUp(protocol);
    server.replyAlways({ reasoning: 'Hm.', text: '\n', calls: [{ ...read('a'), id: 'same' }] });
    const messages: Message[] = [user('Hi')];
    for (let step = 0; step < 6; step++) messages.push(recorded(await ask({ messages })), user(`Go on ${step}`));
    const bodies = server.requests.map(({ body }) =>
      JSON.stringify(body, (key, value) => (key === 'cache_control' ? undefined : value)),
    );
    for (const [step, body] of bodies.slice(1).entries()) expect(body).toContain(bodies[step].slice(0, -2));
    expect(server.rejections).toEqual([]);
  });

  test('takes a history whose ids are foreign, empty or repeated', async () => {
    const { server, ask } = await setUp(protocol);
    server.reply({ text: 'Fine.' });
    const odd = called({ id: 'functions.ls:0' }, { id: '' }, { id: 'x'.repeat(90) });
    await ask({ messages: [user('Hi'), odd, called({ id: 'a' }, { id: 'a' }, { id: 'call00000' })] });
    expect(server.rejections).toEqual([]);
  });

  test('says when the output limit ended the reply', async () => {
    const { server, ask } = await setUp(protocol);
    server.reply({ text: 'Half', finish: 'output-limit' });
    expect(await ask()).toMatchObject({ answer: 'Half', reason: 'output-limit' });
  });

  test('stops and hangs up while waiting for headers', async () => {
    const { server, ask } = await setUp(protocol);
    const stop = new AbortController();
    const reply = server.reply({ text: 'Late', holdAfter: '' });
    const asking = ask({}, stop.signal);
    await reply.held;
    stop.abort('stopped');
    await expect(asking).rejects.toBe('stopped');
    await reply.hungUp;
  });

  test('shows text before the reply ends, then stops and hangs up', async () => {
    const { server, stream } = await setUp(protocol);
    const stop = new AbortController();
    const reply = server.reply({ text: 'Hello there', holdAfter: 'Hello' });
    const events = stream({}, stop.signal)[Symbol.asyncIterator]();
    expect((await events.next()).value).toEqual({ type: 'answer', text: 'Hello' });
    const waiting = events.next();
    stop.abort();
    await expect(waiting).rejects.toBe(stop.signal.reason);
    await reply.hungUp;
  });

  test('hangs up, and lets go of the signal, when its reader leaves', async () => {
    const { server, stream } = await setUp(protocol);
    const { signal } = new AbortController();
    const reply = server.reply({ text: 'Hello there', holdAfter: 'Hello' });
    const events = stream({}, signal)[Symbol.asyncIterator]();
    await events.next();
    await events.return?.();
    await reply.hungUp;
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  test('sends nothing once stopped', async () => {
    const { server, ask } = await setUp(protocol);
    await expect(ask({}, AbortSignal.abort('stopped'))).rejects.toBe('stopped');
    expect([...server.requests, ...server.lookups]).toEqual([]);
  });

  test.each(['cutAfter', 'endAfter'])('a stream that ends inside a call (%s) may be tried again', async (how) => {
    const { server, ask } = await setUp(protocol);
    server.reply({ text: 'Reading.', calls: [read('long/path')], [how]: 'long' });
    expect(await failureOf(ask())).toMatchObject({ title: expect.stringContaining('cut off'), transient: true });
    expect(server.requests).toHaveLength(1);
  });
});

test.each(['chat', 'responses', 'anthropic'] as const)(
  '%s hands on malformed arguments as written',
  async (protocol) => {
    const { server, ask } = await setUp(protocol);
    server.reply({ calls: [{ name: 'read', arguments: '{"path": oops' }] });
    server.reply({ finish: 'refusal' });
    expect((await ask()).calls).toMatchObject([{ arguments: '{"path": oops' }]);
    expect((await ask()).reason).toBe('refusal');
  },
);

const wholeReplies = {
  chat: {
    choices: [{ message: { content: 'Hi', tool_calls: [{ id: 'a', function: { name: 'read', arguments: '{}' } }] } }],
  },
  responses: {
    status: 'completed',
    output: [
      { type: 'message', content: [{ type: 'output_text', text: 'Hi' }] },
      { type: 'function_call', call_id: 'a', name: 'read', arguments: '{}' },
    ],
  },
  anthropic: {
    content: [
      { type: 'text', text: 'Hi' },
      { type: 'tool_use', id: 'a', name: 'read', input: {} },
    ],
    stop_reason: 'tool_use',
  },
  ollama: { message: { content: 'Hi', tool_calls: [{ function: { name: 'read', arguments: {} } }] }, done: true },
};

test.each(protocols)('%s reads a whole JSON reply in place of a stream', async (protocol) => {
  const { server, ask } = await setUp(protocol);
  server.reply({ chunks: [JSON.stringify(wholeReplies[protocol])], contentType: 'application/json' });
  expect(await ask()).toMatchObject({ answer: 'Hi', reason: 'complete', calls: [{ name: 'read', arguments: '{}' }] });
});
