import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startModelHub, type HubOptions } from './model-hub';

const REVISION = 'a'.repeat(40);
const MODEL = 'onnx/model.onnx';
const onDisk = fileURLToPath(import.meta.url);

async function start(options?: HubOptions) {
  const files = { 'a.txt': Buffer.from('hello\n'), [MODEL]: Buffer.from('abc'), 'x/y/disk.litertlm': { path: onDisk } };
  const hub = await startModelHub({ 'test/tiny': { revision: REVISION, files } }, options);
  onTestFinished(() => hub.close());
  const get = (path: string, range?: string) =>
    fetch(`${hub.origin}/test/tiny/resolve/${REVISION}/${path}`, { headers: range ? { range } : {} });
  const tree = (rest: string) => fetch(`${hub.origin}/api/models/test/tiny/tree/${REVISION}${rest}`);
  return { hub, get, tree };
}

describe('the model hub', () => {
  it('lists files with the hashes of Git and of LFS', async () => {
    const { tree } = await start();
    const paths = async (rest: string) => ((await (await tree(rest)).json()) as { path: string }[]).map((e) => e.path);
    expect(await paths('')).toEqual(['onnx', 'x', 'a.txt']);
    expect(await paths('/x?recursive=true')).toEqual(['x/y', 'x/y/disk.litertlm']);
    const entries: unknown = await (await tree('?recursive=true')).json();
    const oid = 'ce013625030ba8dba906f756967f9e9ca394464a';
    expect(entries).toContainEqual({ type: 'file', oid, size: 6, path: 'a.txt' });
    const lfs = { oid: 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad', size: 3, pointerSize: 126 };
    expect(entries).toContainEqual(expect.objectContaining({ path: MODEL, size: 3, lfs }));
  });

  it('redirects to an LFS file, and serves ranges of it', async () => {
    const { hub, get } = await start();
    const part = await get(MODEL, 'bytes=1-');
    expect([part.status, part.headers.get('content-range'), await part.text()]).toEqual([206, 'bytes 1-2/3', 'bc']);
    expect(hub.requests.at(-1)).toEqual({ method: 'GET', path: `/cdn/test/tiny/${MODEL}`, range: 'bytes=1-' });
    expect((await get(MODEL, 'bytes=3-')).status).toBe(416);
    expect(await (await get('x/y/disk.litertlm')).text()).toBe(readFileSync(onDisk, 'utf8'));
  });

  it.each([
    ['/test/other/resolve/main/a.txt', 'RepoNotFound'],
    [`/test/tiny/resolve/${'b'.repeat(40)}/a.txt`, 'RevisionNotFound'],
    ['/test/tiny/resolve/main/onnx', 'EntryNotFound'],
    ['/api/models/test/tiny/tree/main/other', 'EntryNotFound'],
  ])('does not find %s', async (path, code) => {
    const { status, headers } = await fetch((await start()).hub.origin + path);
    expect([status, headers.get('x-error-code')]).toEqual([404, code]);
  });

  it('fails each way once', async () => {
    const { hub, get } = await start();
    const download = async () => [...new Uint8Array(await (await get(MODEL)).arrayBuffer())];
    hub.cut(MODEL, 1);
    hub.flip(MODEL, 2);
    await expect(download()).rejects.toThrow('terminated');
    expect(await download()).toEqual([97, 98, 99 ^ 0xff]);
    expect(await download()).toEqual([97, 98, 99]);
  });

  it('holds a body until it is released', async () => {
    const { hub, get } = await start();
    const hold = hub.hold(MODEL, 2);
    const reader = (await get(MODEL)).body?.pipeThrough(new TextDecoderStream()).getReader();
    await hold.reached;
    expect((await reader?.read())?.value).toBe('ab');
    hold.release();
    expect((await reader?.read())?.value).toBe('c');
  });

  it('can be a static mirror', async () => {
    const { get, tree } = await start({ api: false, ranges: false });
    expect((await tree('')).status).toBe(404);
    const whole = await get(MODEL, 'bytes=1-');
    expect([whole.status, whole.redirected, await whole.text()]).toEqual([200, false, 'abc']);
  });
});
