import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { requests, type Handlers } from '../contract';
import { createRpcClient } from './client';
import { answerRequest } from './server';

const chatId = crypto.randomUUID();

function connect(handlers: Handlers) {
  const client = createRpcClient(async (message) =>
    client.receive((await answerRequest(handlers, message, undefined))!),
  );
  return client;
}

test('a request gets its handler’s result, or its error without a stack', async () => {
  const client = connect({ 'chat/prompts': () => ['a'], 'chat/stop': () => Promise.reject(new Error('Not now.')) });
  expect(await client.request('chat/prompts', { chatId })).toEqual(['a']);
  await expect(client.request('chat/stop', { chatId })).rejects.toThrow(/^Not now\.$/);
});

test('parameters that break the contract never reach the handler', async () => {
  const stop = vi.fn<() => void>();
  await expect(connect({ 'chat/stop': stop }).request('chat/stop', { chatId: '../x' })).rejects.toThrow(/chatId/);
  expect(stop).not.toHaveBeenCalled();
});

test.each(['chat/stop', 'constructor', '__proto__'])('the unhandled method %s is an error', async (method) => {
  expect(await answerRequest({}, { id: '1', method, params: {} })).toMatchObject({ type: 'error', id: '1' });
});

test.each([null, 'text', { method: 'chat/stop' }])('%j is no request, and gets no answer', async (message) => {
  expect(await answerRequest({}, message)).toBeUndefined();
});

test('a notification reaches its listeners until they leave', () => {
  const client = connect({});
  const names: string[] = [];
  const leave = client.on('view/open-dialog', ({ name }) => names.push(name));
  client.receive({ type: 'notification', name: 'view/open-dialog', data: { name: 'help' } });
  leave();
  client.receive({ type: 'notification', name: 'view/open-dialog', data: { name: 'history' } });
  expect(names).toEqual(['help']);
});

test('any request gets one answer under its id, and only what the contract allows reaches a handler', async () => {
  const names = Object.keys(requests);
  const echoes = Object.fromEntries(names.map((name) => [name, (params: unknown) => params]));
  const value = fc.oneof(fc.constantFrom(chatId, 'a', 0, true, [], {}), fc.anything({ maxDepth: 2, maxKeys: 3 }));
  const messages = fc.constantFrom(...names).chain((method) => {
    const keys = [...Object.keys(requests[method].params.shape ?? {}), 'toString', '__proto__'];
    const fields = fc.dictionary(fc.constantFrom(...keys), value);
    return fc.record({ id: fc.string(), method: fc.constant(method), params: fc.oneof(fields, fields, value) });
  });
  const property = fc.asyncProperty(messages, async (message) => {
    const { id, method, params } = message;
    const { success, data } = requests[method].params.safeParse(params);
    const refusal = { type: 'error', id, message: expect.stringContaining(`Invalid "${method}" request. ✖`) };
    expect(await answerRequest(echoes, message)).toEqual(success ? { type: 'result', id, result: data } : refusal);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('each request gets its own answer, in any order, among repeats and answers for a page that is gone', async () => {
  const orders = fc.shuffledSubarray([0, 1, 2, 3, 0, 1, 2, 3], { minLength: 8 });
  const property = fc.asyncProperty(orders, async (order) => {
    const ids: string[] = [];
    const [gone, client] = [0, 1].map(() => createRpcClient(({ id }) => ids.push(id)));
    for (let count = 0; count < 4; count++) void gone.request('chat/prompts', { chatId });
    const answers = [0, 1, 2, 3].map(() => client.request('chat/prompts', { chatId }).catch(String));
    for (const index of order) {
      const id = ids[4 + index];
      client.receive({ type: 'result', id: ids[index], result: 'stale' });
      client.receive(index % 2 ? { type: 'error', id, message: `${index}` } : { type: 'result', id, result: index });
    }
    expect(await Promise.all(answers)).toEqual([0, 'Error: 1', 2, 'Error: 3']);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
