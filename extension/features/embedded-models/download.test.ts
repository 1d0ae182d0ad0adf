import { expect, it } from 'vitest';
import { embeddedRig, REVISION, smallFiles, smallModel, WEIGHTS } from './testing/rig';

const hubs = [
  ['the hub', {}],
  ['a folder of files', { api: false }],
  ['a bucket that hides what it lacks', { api: false, absent: 403 }],
  ['a server that ignores ranges', { api: false, ranges: false }],
] as const;

it.each(hubs)('goes on with an interrupted download from %s, and asks only once', async (_name, options) => {
  const { hub, user, ask, held } = await embeddedRig(options);
  hub.cut(WEIGHTS, 6_000_000);
  await expect(ask()).rejects.toThrow(/The download of onnx\/model_q4.onnx from .* was interrupted/);

  const events = await ask();
  expect(events.at(-1)).toMatchObject({ type: 'end', reason: 'complete' });
  expect(events).toContainEqual({ type: 'progress', stage: 'Downloading the model', amount: '8 MB of 9 MB' });
  expect(hub.requests.at(-1)?.range).toBe('bytes=4000000-');
  expect(held(WEIGHTS)?.equals(smallFiles[WEIGHTS]!)).toBe(true);
  expect(held('onnx/model.onnx')).toBeUndefined();
  expect(user.asked).toEqual(['Download small (9 MB)?']);
});

it.each(hubs)('takes the weights that lie beside the graph on %s', async (_name, options) => {
  const beside = [`${WEIGHTS}_data`, `${WEIGHTS}_data_1`];
  const files = { ...smallFiles, ...Object.fromEntries(beside.map((name) => [name, Buffer.alloc(1e6, name)])) };
  const { user, ask, held } = await embeddedRig(options, files);
  await ask();
  expect(user.asked).toEqual(['Download small (11 MB)?']);
  expect(beside.map((name) => held(name)?.length)).toEqual([1e6, 1e6]);
});

it('fetches no file unless the user agrees, and asks again on a retry', async () => {
  const { hub, user, ask, running } = await embeddedRig();
  user.allows = false;
  await expect(ask()).rejects.toThrow('small was not downloaded.');
  await expect(ask()).rejects.toThrow('small was not downloaded.');
  expect(user.asked).toHaveLength(2);
  expect(hub.requests.filter(({ path }) => !path.startsWith('/api/'))).toEqual([]);
  expect(running()).toEqual([]);
});

it('says that it waits for the user only when it asks', async () => {
  const { ask } = await embeddedRig();
  const waits = async () => (await ask()).filter((event) => event.type === 'progress' && event.asks);
  expect(await waits()).toMatchObject([{ stage: 'Waiting for you to allow the download' }]);
  expect(await waits()).toEqual([]);
});

it('asks again once the files have been removed, or the mirror has changed', async () => {
  const { hub, user, ask, engine } = await embeddedRig();
  const other = await embeddedRig();
  hub.cut(WEIGHTS, 6_000_000);
  hub.cut(WEIGHTS, 6_000_000);
  await expect(ask()).rejects.toThrow('interrupted');
  await engine.removeDownloads([`test/small q4 ${REVISION}`]);
  await expect(ask()).rejects.toThrow('interrupted');
  user.mirrors.models = other.hub.origin;
  await ask();
  expect(user.asked).toEqual([
    'Download small (9 MB)?',
    'Download small (9 MB)?',
    'Download small (the remaining 5 MB of 9 MB)?',
  ]);
});

it('never loads a damaged file, and fetches only that one again', async () => {
  const { hub, ask, callsTo } = await embeddedRig();
  hub.flip(WEIGHTS, 5_000_000);
  await expect(ask()).rejects.toThrow(/onnx\/model_q4.onnx from .* is damaged/);
  expect(callsTo('loadOnnx')).toEqual([]);

  hub.requests.length = 0;
  await ask();
  expect(hub.requests.filter(({ path }) => path.includes('/resolve/')).map(({ path }) => path)).toEqual([
    `/test/small/resolve/${REVISION}/${WEIGHTS}`,
  ]);
});

it.each([
  [{ api: false }, 'Unexpected end of file', false],
  [{ api: false }, 'std::bad_alloc', true],
  [{}, 'Unexpected end of file', true],
])('after a failed load from %j with "%s", keeps the files: %s', async (options, message, isKept) => {
  const { ask, calls, held } = await embeddedRig(options);
  calls.loadOnnx = () => Promise.reject(new Error(message));
  await expect(ask()).rejects.toThrow(/could not be loaded|not enough memory/);
  expect(held(WEIGHTS) !== undefined).toBe(isKept);
});

it('keeps files that have loaded before, whatever fails later', async () => {
  const { ask, calls, held, reloadPage } = await embeddedRig({ api: false });
  await ask();
  reloadPage();
  calls.loadOnnx = () => Promise.reject(new Error('A file of the extension could not be read (HTTP 503).'));
  await expect(ask()).rejects.toMatchObject({ options: { detail: expect.stringContaining('If it keeps failing') } });
  expect(held(WEIGHTS)).toBeDefined();
});

it('says when there is no room for the files', async () => {
  const { ask, calls } = await embeddedRig();
  calls.append = () => {
    throw new Error('QuotaExceededError: Quota exceeded.');
  };
  await expect(ask()).rejects.toThrow('There is no room to keep small.');
});

it('names the file and the revision that the hub lacks', async () => {
  const { ask, user } = await embeddedRig();
  await expect(ask({ settings: { ...smallModel, dtype: 'q8' } })).rejects.toThrow(
    'test/small has no onnx/model_quantized.onnx at revision aaaaaaa.',
  );
  await expect(ask({ settings: { ...smallModel, revision: 'b'.repeat(40) } })).rejects.toThrow('at revision bbbbbbb.');
  expect(user.asked).toEqual([]);
});

it.each(['mirror.example', 'ftp://127.0.0.1', 'http://me:secret@127.0.0.1', 'http://127.0.0.1/?token=secret'])(
  'refuses the mirror %s without quoting it',
  async (mirror) => {
    const { ask, user } = await embeddedRig();
    user.mirrors.models = mirror;
    await expect(ask()).rejects.toThrow(/^The setting outrigger.embedded.modelMirror is not a usable address.$/);
  },
);

it('says that LiteRT needs WebGPU before it contacts any server', async () => {
  const { hub, user, ask } = await embeddedRig();
  await expect(ask({ provider: 'litert' })).rejects.toThrow('small needs WebGPU');
  expect([hub.requests, user.asked]).toEqual([[], []]);
});

it('counts the LiteRT runtime in the size that it asks about', async () => {
  const { user, ask, calls } = await embeddedRig();
  calls.probe = () => ({ hasWebGpu: true, hasRelaxedSimd: true, hasJspi: true });
  user.allows = false;
  await expect(ask({ provider: 'litert' })).rejects.toThrow('was not downloaded');
  expect(user.asked).toEqual(['Download small (22 MB)?']);
});
