import { expect, it } from 'vitest';
import type { ChatStatus } from '../../../shared/chats';
import { unloadOnSwitch } from './switching';
import { embeddedRig, smallModel } from './testing/rig';

const never = () => new Promise(() => {});
const withGpu = () => ({ hasWebGpu: true, hasRelaxedSimd: true, hasJspi: true });

it('keeps the model loaded between requests', async () => {
  const { ask, callsTo, running } = await embeddedRig();
  await ask();
  expect(await ask()).toEqual([
    { type: 'progress', stage: 'Reading the chat' },
    { type: 'answer', text: 'Hello.' },
    { type: 'end', reason: 'complete', calls: [], usage: { inputTokens: 10, outputTokens: 2, cost: 0 } },
  ]);
  expect(callsTo('loadOnnx')).toHaveLength(1);
  expect(running()).toEqual(['transformers-wasm']);
});

it('tries the CPU in a fresh worker when the GPU fails, says so, and then leaves the GPU alone', async () => {
  const { ask, calls, callsTo, running, reloadPage } = await embeddedRig();
  calls.probe = withGpu;
  calls.loadOnnx = ({ device }) => (device === 'webgpu' ? Promise.reject(new Error('No shader-f16.')) : undefined);
  expect(await ask()).toContainEqual(expect.objectContaining({ type: 'warning', detail: 'No shader-f16.' }));
  expect(running()).toEqual(['transformers-wasm']);
  reloadPage();
  await ask();
  const loads = callsTo('loadOnnx');
  expect(loads.map(({ call }) => call.params)).toMatchObject([
    { device: 'webgpu' },
    { device: 'wasm' },
    { device: 'wasm' },
  ]);
  expect(new Set(loads.map(({ worker }) => worker)).size).toBe(3);
});

it.each(['append', 'seal', 'loadOnnx', 'generate'] as const)('Stop during %s ends every worker', async (method) => {
  const { ask, calls, callsTo, running } = await embeddedRig();
  const working = { ...calls };
  Object.assign(calls, { [method]: never });
  const stop = new AbortController();
  const asking = ask({ signal: stop.signal });
  await expect.poll(() => callsTo(method)).toHaveLength(1);
  stop.abort(new Error('Stopped.'));
  await expect(asking).rejects.toThrow('Stopped.');
  await expect.poll(running).toEqual([]);

  Object.assign(calls, working);
  expect((await ask()).at(-1)).toMatchObject({ reason: 'complete' });
});

it('lets a second chat wait its turn, and stop without harming the first', async () => {
  const { ask, calls, callsTo, engine } = await embeddedRig();
  let finish = (_result: unknown) => {};
  calls.generate = () => new Promise((resolve) => (finish = resolve));
  const first = ask();
  await expect.poll(() => callsTo('generate')).toHaveLength(1);
  const stop = new AbortController();
  const second = ask({ signal: stop.signal });
  stop.abort(new Error('Stopped.'));
  await expect(second).rejects.toThrow('Stopped.');
  engine.unloadUnless('ollama', { model: 'other' });
  finish({ ending: 'output-limit' });
  expect((await first).at(-1)).toMatchObject({ reason: 'output-limit' });
  expect(callsTo('generate')).toHaveLength(1);
});

it('fails the reply when its page is lost, and loads again for the next', async () => {
  const { ask, calls, callsTo, reloadPage, user } = await embeddedRig();
  const { generate } = calls;
  calls.generate = never;
  const asking = ask();
  await expect.poll(() => callsTo('generate')).toHaveLength(1);
  reloadPage();
  await expect(asking).rejects.toThrow('The chat view was reloaded');
  calls.generate = generate;
  await ask();
  expect([callsTo('loadOnnx').length, user.asked.length]).toEqual([2, 1]);
});

it.each([
  ['failed to call OrtRun(). ERROR_CODE: 6, ERROR_MESSAGE: std::bad_alloc', 'There is not enough memory for small.'],
  ['Array buffer allocation failed', 'There is not enough memory for small.'],
  ['The template has no room for a system message.', 'small failed while answering.'],
])('explains "%s", and unloads', async (message, title) => {
  const { ask, calls, running } = await embeddedRig();
  calls.generate = () => Promise.reject(new Error(message));
  await expect(ask()).rejects.toMatchObject({ message: title, options: { detail: expect.stringContaining(message) } });
  expect(running()).toEqual([]);
});

it('reports a chat that is too long as such, and stays loaded for the compacted one', async () => {
  const { ask, calls, running } = await embeddedRig();
  calls.generate = () => ({ ending: 'too-long', inputTokens: 5000 });
  await expect(ask()).rejects.toMatchObject({
    options: { isTooLong: true, detail: 'It has 5,000 tokens, and the model takes 3,584.' },
  });
  expect(running()).toEqual(['transformers-wasm']);
});

it('describes tools in the prompt, and reads reasoning and calls out of the text', async () => {
  const { ask, calls, callsTo } = await embeddedRig();
  calls.generate = (_prompt, tell) => {
    const text = '<think>Look.</think><tool_call>{"name": "tools_search", "arguments": {"query": "read"}}</tool_call>';
    for (const letter of text) tell({ type: 'answer', text: letter });
    return { ending: 'complete' };
  };
  const tools = [{ name: 'tools_search', description: 'Finds tools.', parameters: { type: 'object' } }];
  const messages = ['Rules.', 'Read it.'].map((text) => ({ role: 'user' as const, text }));
  const events = await ask({ request: { tools, messages, effort: 'none' } });

  expect(events.map((event) => (event.type === 'reasoning' ? event.text : '')).join('')).toBe('Look.');
  expect(events.at(-1)).toMatchObject({ calls: [{ name: 'tools_search' }] });
  expect(callsTo('generate')[0]!.call.params).toEqual({
    messages: [
      { role: 'system', content: expect.stringContaining('Finds tools.') },
      { role: 'user', content: 'Rules.\n\nRead it.' },
    ],
    maxInputTokens: 3584,
    maxOutputTokens: 512,
    thinks: false,
  });
});

it('unloads when a chat switches or starts a turn with another model, but not when one is only shown', async () => {
  const { ask, engine, running } = await embeddedRig();
  const onStatus = unloadOnSwitch(engine, ({ model }) =>
    model === 'small'
      ? { server: { provider: 'transformers' }, settings: smallModel }
      : { server: { provider: 'ollama' }, settings: { model: 'other' } },
  );
  const tell = (id: string, model: string | undefined, kind: 'idle' | 'preparing') =>
    onStatus({ id, selection: { model }, activity: { kind } } as ChatStatus);

  await ask();
  tell('a', 'small', 'preparing');
  tell('b', undefined, 'idle');
  expect(running()).toEqual(['transformers-wasm']);
  tell('b', undefined, 'preparing');
  expect(running()).toEqual([]);

  await ask();
  tell('a', 'other', 'idle');
  expect(running()).toEqual([]);
});
