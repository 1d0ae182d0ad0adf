import { expect, onTestFinished, test } from 'vitest';
import { startModelServer } from './model-server';

async function post(path: string, body: object, options = {}) {
  const server = await startModelServer(options);
  onTestFinished(() => server.close());
  const reply = server.reply({ text: 'One, two', holdAfter: 'One,' });
  const response = await fetch(server.origin + path, {
    method: 'POST',
    headers: { 'anthropic-version': '2026-10-21' },
    body: JSON.stringify({ model: 'm', stream: true, ...body }),
  });
  return { server, reply, response };
}

const hi = { role: 'user', content: 'Hi' };
const call = (name: string, json: string) => ({
  role: 'assistant',
  tool_calls: [{ id: 'a', type: 'function', function: { name, arguments: json } }],
});
const result = { role: 'tool', tool_call_id: 'a', content: 'ok' };
const says = (...content: object[]) => ({ max_tokens: 9, messages: [{ role: 'user', content }] });
const marked = { type: 'text', text: 'Hi', cache_control: { type: 'ephemeral' } };

test.each([
  ['Unrecognized key', '/v1/chat/completions', { messages: [hi], colour: 1 }],
  ['No result follows', '/v1/chat/completions', { messages: [hi, call('read', '{}'), hi] }],
  ['No call is waiting', '/v1/chat/completions', { messages: [hi, result] }],
  ['unique', '/v1/chat/completions', { messages: [hi, call('read', '{}'), result, call('read', '{}'), result] }],
  ['function.name', '/v1/chat/completions', { messages: [hi, call('a/b', '{}'), result] }],
  ['JSON object', '/v1/chat/completions', { messages: [hi, call('read', '{"a'), result] }],
  ['not persisted', '/v1/responses', { store: false, input: [{ type: 'reasoning', id: 'rs_1', summary: [] }] }],
  ['non-whitespace', '/v1/messages', says({ type: 'text', text: ' ' })],
  ['maximum of 4', '/v1/messages', says(marked, marked, marked, marked, marked)],
  ['exactly one result', '/api/chat', { messages: [hi, { role: 'tool', tool_name: 'read', content: 'ok' }] }],
  ['Unknown request URL', '/v1/v1/messages', {}],
])('refuses a request with "%s"', async (reason, path, body) => {
  const { server, response } = await post(path, body);
  expect(response.ok).toBe(false);
  expect(server.rejections).toEqual([expect.stringContaining(reason)]);
});

test('sends the rest of a held reply once it is released', async () => {
  const { reply, response } = await post('/api/chat', { messages: [hi] });
  await reply.held;
  reply.release();
  expect(await response.text()).toMatch(/"One,".*" two".*"done":true/s);
});

const png = Buffer.from('89504e470d0a1a0a00', 'hex').toString('base64');
const url = (data: string) => `data:image/png;base64,${data}`;
const withImage = {
  '/v1/chat/completions': (data: string) => says({ type: 'image_url', image_url: { url: url(data) } }),
  '/v1/responses': (data: string) => ({
    store: false,
    input: [{ type: 'message', role: 'user', content: [{ type: 'input_image', image_url: url(data) }] }],
  }),
  '/v1/messages': (data: string) => says({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } }),
  '/api/chat': (data: string) => ({ messages: [{ ...hi, images: [data] }] }),
};

test.each(Object.entries(withImage))(
  '%s takes only a real image, and only for a model that sees',
  async (path, body) => {
    expect((await post(path, body(png))).server.rejections).toEqual([]);
    expect((await post(path, body(btoa('text')))).server.rejections).toEqual([expect.stringContaining('unsupported')]);
    expect((await post(path, body(png), { dialects: ['no-images'] })).server.rejections).toEqual([
      expect.stringContaining('image'),
    ]);
  },
);

test('refuses a request that is too long for its window', async () => {
  const { server } = await post('/v1/messages', says({ type: 'text', text: 'word '.repeat(100) }), { window: 100 });
  expect(server.rejections).toEqual([expect.stringMatching(/^prompt is too long: \d+ tokens > 100 maximum$/)]);
});
