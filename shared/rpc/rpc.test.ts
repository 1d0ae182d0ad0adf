import { expect, test, vi } from 'vitest';
import type { Handlers } from '../contract';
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
