import { afterAll, expect, test, vi } from 'vitest';
import type { RunEvent } from '../interpreter';
import { LIMITS } from '../limits';
import { readRuntimeFile } from '../testing/interpreter';
import { createInterpreter } from '.';
import { processWorker } from './process-worker.node';
import { runner } from './testing/runs';
import type { WorkerListener } from './worker-port';

let messages = 0;
const python = createInterpreter((listener) =>
  processWorker(readRuntimeFile)({ ...listener, onMessage: (text) => (messages++, listener.onMessage(text)) }),
);
const run = runner(python);
afterAll(() => python.reset());

const whenPrinted = (end: string, act: () => void) => {
  let printed = '';
  return (event: RunEvent) => event.type === 'stdout' && (printed += event.text).endsWith(end) && act();
};

test('the end of a flood arrives from within an endless loop, and Stop leaves the next run a clean worker', async () => {
  await run('left = 1');
  messages = 0;
  const [stop, leave] = [new AbortController(), new AbortController()];
  const waits: RunEvent[] = [];
  const looping = run(
    'for n in range(50_000): print(n)\nprint("last", end="")\nwhile True: pass',
    {},
    { signal: stop.signal, onEvent: whenPrinted('last', () => stop.abort()) },
  );
  const abandoned = run('abandoned = 1', {}, { signal: leave.signal });
  const next = run('"left" in dir() or "abandoned" in dir()', {}, { onEvent: (event) => waits.push(event) });
  leave.abort(new Error('Left the queue.'));
  await expect(abandoned).rejects.toThrow('Left the queue.');
  const stopped = await looping;
  expect(stopped).toMatchObject({ status: 'cancelled', stdout: expect.stringMatching(/^0\n1\n[^]*49999\nlast$/) });
  expect((await next).value).toBe('False');
  expect(messages).toBeLessThan(25_000);
  expect(waits).toEqual([{ type: 'waiting', for: 'turn' }, { type: 'waiting', for: 'start' }, { type: 'started' }]);
  expect(python.environment().generation).toBe(2);
});

test('the time limit ends a run', async () => {
  expect(await run('while True: pass', { timeoutSeconds: 0.1 })).toMatchObject({
    status: 'timeout',
    error: { message: 'Python was ended at the time limit of 0.1 s.' },
  });
  expect(python.environment().isRunning).toBe(false);
});

test('the output limit ends a run, and keeps what fitted', async () => {
  const { status, stdout } = await run('while True: print("x" * 100_000)');
  expect([status, stdout.length]).toEqual(['output-limit', LIMITS.outputBytes]);
});

test('a fatal error is a crash', async () => {
  expect(await run('import os\nprint("before")\nos._exit(1)')).toMatchObject({ status: 'crashed', stdout: 'before\n' });
  expect(python.environment().isRunning).toBe(false);
});

test('Stop and reset end a worker that is starting, and reset ends a download', async () => {
  const stop = new AbortController();
  const stopped = run('1', {}, { signal: stop.signal });
  await vi.waitUntil(() => python.environment().isRunning);
  stop.abort(new Error('Stopped.'));
  await expect(stopped).rejects.toThrow('Stopped.');
  const download = vi.fn((_installed: unknown, _stopped: AbortSignal) => new Promise<never>(() => {}));
  for (const start of [() => run('1'), () => python.install(download)]) {
    const operation = start();
    await Promise.resolve();
    python.reset();
    await expect(operation).rejects.toThrow('Python was reset.');
    expect(python.environment().isRunning).toBe(false);
  }
  expect(download.mock.lastCall?.[1].aborted).toBe(true);
});

test('a missing runtime is named', async () => {
  const broken = createInterpreter(processWorker(() => Promise.reject(new Error('No such file.'))));
  await expect(runner(broken)('1')).rejects.toThrow('Python could not start. No such file.');
});

const said = (reports: object[], id = 1, version = 1) => JSON.stringify({ version, id, reports });
const artifact = { type: 'artifact', name: 'a', mediaType: 'a/b', base64: '' };

test.each([
  ['no JSON', '{', 'crashed'],
  ['another version', said([{ type: 'done' }], 1, 2), 'crashed'],
  ['a record that is no JSON', said([{ type: 'emit', json: '{' }]), 'crashed'],
  ['a path for a name', said([{ ...artifact, name: '../a' }]), 'crashed'],
  ['too large a record', said([{ type: 'emit', json: `"${'a'.repeat(100)}"` }]), 'output-limit'],
  ['too many artifacts', said([artifact, artifact]), 'output-limit'],
  ['too large an artifact', said([{ ...artifact, base64: 'AAAA' }]), 'output-limit'],
])('a worker that sends %s is ended', async (_, text, status) => {
  const terminate = vi.fn();
  const lying = async ({ onMessage }: WorkerListener) => {
    setTimeout(() => onMessage(said([{ type: 'done' }], 0)));
    return { send: () => void setTimeout(() => onMessage(text)), terminate };
  };
  const interpreter = createInterpreter(lying, { ...LIMITS, outputBytes: 100, artifactsPerRun: 1, artifactBytes: 2 });
  expect(await runner(interpreter)('')).toMatchObject({ status, artifacts: [] });
  expect(terminate).toHaveBeenCalledOnce();
});
