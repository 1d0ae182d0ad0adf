import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { START_ID } from '../../extension/features/python/runtime/protocol';
import { readExposedRuntime, waysOut } from '../../extension/features/python/runtime/testing/runs';
import { readRuntime } from '../../extension/features/python/runtime/worker-port';
import { expect, test } from '../harness';

async function serveFiles(files: Record<string, string | Uint8Array>) {
  const paths: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    paths.push(url);
    response.end(files[url]);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, paths, close: () => server.close() };
}

test('Python in a Web Worker reaches nothing of the browser, even with its realm in hand', async ({ page }) => {
  const { script, start } = await readRuntime(readExposedRuntime, 'browser-realm.js');
  const [startText, [wasm, library]] = start;
  const server = await serveFiles({ '/': '', '/script': script, '/wasm': wasm, '/library': library });
  await page.goto(server.origin);
  const run = {
    version: JSON.parse(startText).version,
    id: START_ID + 1,
    type: 'run',
    owner: '',
    files: [],
    program: { code: `${waysOut(server.origin)}\nimport os, time\ntime.sleep(0.01)\nlen(os.urandom(70_000))` },
    limits: { outputBytes: 1000 },
  };

  const reports = await page.evaluate(
    async (requests) => {
      const get = async (path: string) => new Uint8Array(await (await fetch(path)).arrayBuffer());
      const worker = new Worker(URL.createObjectURL(new Blob([await get('/script')], { type: 'text/javascript' })));
      const heard: { type: string }[] = [];
      const ask = (text: string, payload: Uint8Array[]) =>
        new Promise<void>((resolve, reject) => {
          worker.onerror = ({ message }) => reject(new Error(message));
          worker.onmessage = ({ data }) => {
            heard.push(...JSON.parse(data).reports);
            if (['done', 'fatal'].includes(heard.at(-1)!.type)) resolve();
          };
          worker.postMessage({ text, payload });
        });
      await ask(requests[0], [await get('/wasm'), await get('/library')]);
      await ask(requests[1], []);
      return heard;
    },
    [startText, JSON.stringify(run)],
  );
  server.close();

  expect(reports).toEqual([
    { type: 'done' },
    { type: 'emit', json: '"a way that works"' },
    { type: 'done', value: '70000' },
  ]);
  expect(server.paths.filter((path) => path !== '/favicon.ico')).toEqual(['/', '/script', '/wasm', '/library']);
});
