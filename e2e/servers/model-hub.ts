import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { posix } from 'node:path';
import { describeFile, describeFolders, readPart, type HubFile, type TreeEntry } from './model-hub-files';

export interface HubRepo {
  revision: string;
  files: Record<string, HubFile>;
}

/** With both false it is a plain static mirror. */
export interface HubOptions {
  /** False: no `/api`, and no redirects. */
  api?: boolean;
  /** False: `Range` is ignored. */
  ranges?: boolean;
  /** The status for a file that it lacks. A bucket that may not be listed answers 403. */
  absent?: number;
}

interface HubRequest {
  method: string;
  /** Decoded, without the query. A redirect leads to `/cdn/OWNER/NAME/PATH`. */
  path: string;
  range?: string;
}

interface Hold {
  /** Resolves once the bytes before the hold have been sent. */
  reached: Promise<void>;
  release(): void;
}

/** A fault names a file by its path in the repository, and strikes the first download that passes that offset. */
export interface ModelHub {
  origin: string;
  /** All but the preflights. */
  requests: HubRequest[];
  cut(file: string, afterBytes: number): void;
  flip(file: string, offset?: number): void;
  hold(file: string, afterBytes: number): Hold;
  close(): Promise<void>;
}

interface Fault {
  file: string;
  offset: number;
  /** Returns the byte to send in place of the one at the offset. */
  strike(byte: number, response: ServerResponse): number | Promise<number>;
}

interface Served extends HubRepo {
  name: string;
  tree: TreeEntry[];
}

const TREE = /^\/api\/models\/(?<name>[^/]+\/[^/]+)\/tree\/(?<revision>[^/]+)(?:\/(?<path>.*?))?\/?$/;
const RESOLVE = /^\/(?<name>[^/]+\/[^/]+)\/resolve\/(?<revision>[^/]+)\/(?<path>.+)$/;
const CDN = /^\/cdn\/(?<name>[^/]+\/[^/]+)\/(?<path>.+)$/;
const EXPOSED = 'Accept-Ranges, Content-Range, ETag, X-Error-Code, X-Error-Message, X-Repo-Commit';

/** A stand-in for Hugging Face on loopback. Each repository has one commit, which is also its `main`. */
export async function startModelHub(repos: Record<string, HubRepo>, options: HubOptions = {}): Promise<ModelHub> {
  const { api = true, ranges = true, absent = 404 } = options;
  const served = await Promise.all(Object.entries(repos).map(([name, repo]) => describeRepo(name, repo)));
  const requests: HubRequest[] = [];
  const faults = new Set<Fault>();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (answerCors(request, response)) return;
    const { method = '', headers } = request;
    const url = new URL(request.url ?? '', origin);
    const asked = decodeURIComponent(url.pathname);
    requests.push({ method, path: asked, range: headers.range });
    if (method !== 'GET' && method !== 'HEAD') return refuse(response, 405, 'MethodNotAllowed');

    const route = (api ? [TREE, RESOLVE, CDN] : [RESOLVE]).find((pattern) => pattern.test(asked));
    const { name, revision = 'main', path = '' } = route?.exec(asked)?.groups ?? {};
    const repo = served.find((each) => each.name === name);
    if (!repo) return refuse(response, 404, 'RepoNotFound');
    if (revision !== repo.revision && revision !== 'main') return refuse(response, 404, 'RevisionNotFound');
    if (route === TREE) return list(response, repo, path, /^(true|1)$/i.test(url.searchParams.get('recursive') ?? ''));

    const [entry, file] = [repo.tree.find((each) => each.path === path), repo.files[path]];
    if (!entry || !file) return refuse(response, absent, 'EntryNotFound');
    if (api && route === RESOLVE) {
      response.setHeader('x-repo-commit', repo.revision);
      if (entry.lfs)
        return void response.writeHead(302, { location: encodeURI(`${origin}/cdn/${name}/${path}`) }).end();
    }
    if (ranges) response.setHeader('accept-ranges', 'bytes');
    const { start, end } = writeHead(response, entry, ranges ? headers.range : undefined);
    if (method === 'GET') await send(response, path, file, start, end);
    response.end();
  }

  async function send(response: ServerResponse, path: string, file: HubFile, start: number, end: number) {
    const due = [...faults].filter((fault) => fault.file === path && fault.offset >= start && fault.offset < end);
    let position = start;
    for (const fault of due.sort((a, b) => a.offset - b.offset)) {
      // A second fault at one offset is for the next download.
      if (fault.offset < position) continue;
      for await (const chunk of readPart(file, position, fault.offset)) await write(response, chunk);
      position = fault.offset;
      if (response.destroyed || !faults.delete(fault)) continue;
      for await (const [byte = 0] of readPart(file, position, ++position)) {
        await write(response, Uint8Array.of(await fault.strike(byte, response)));
      }
    }
    for await (const chunk of readPart(file, position, end)) await write(response, chunk);
  }

  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  function arm(file: string, offset: number, strike: Fault['strike']): void {
    const fits = served.some(({ tree }) => tree.some(({ path, size }) => path === file && offset < size));
    if (!fits) throw new Error(`The hub has no file ${file} of more than ${offset} bytes.`);
    faults.add({ file, offset, strike });
  }

  return {
    origin,
    requests,
    cut: (file, afterBytes) =>
      arm(file, afterBytes, (byte, response) => {
        response.destroy();
        return byte;
      }),
    flip: (file, offset = 0) => arm(file, offset, (byte) => byte ^ 0xff),
    hold(file, afterBytes) {
      const [reached, released] = [signal(), signal()];
      arm(file, afterBytes, (byte) => {
        reached.give();
        return released.given.then(() => byte);
      });
      return { reached: reached.given, release: released.give };
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function describeRepo(name: string, repo: HubRepo): Promise<Served> {
  const files = await Promise.all(Object.entries(repo.files).map(([path, file]) => describeFile(path, file)));
  files.sort((a, b) => (a.path < b.path ? -1 : 1));
  return { ...repo, name, tree: [...describeFolders(Object.keys(repo.files)), ...files] };
}

/** Returns true when that answered the request. */
function answerCors({ method, headers }: IncomingMessage, response: ServerResponse): boolean {
  response.setHeader('access-control-allow-origin', '*');
  response.setHeader('access-control-expose-headers', EXPOSED);
  if (method !== 'OPTIONS') return false;
  response.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '');
  response.writeHead(204, { 'access-control-allow-methods': 'GET, HEAD' }).end();
  return true;
}

function refuse(response: ServerResponse, status: number, code: string): void {
  response.writeHead(status, { 'content-type': 'application/json', 'x-error-code': code });
  response.end(JSON.stringify({ error: code }));
}

function list(response: ServerResponse, { tree }: Served, folder: string, isRecursive: boolean): void {
  const inside = tree.filter(({ path }) => !folder || path.startsWith(`${folder}/`));
  if (folder && inside.length === 0) return refuse(response, 404, 'EntryNotFound');
  const entries = inside.filter(({ path }) => isRecursive || posix.dirname(path) === (folder || '.'));
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(entries));
}

/** Returns the part of the file that the headers promise. */
function writeHead(
  response: ServerResponse,
  { size, oid, lfs }: TreeEntry,
  range = '',
): { start: number; end: number } {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(range) ?? [];
  const start = first ? Number(first) : last ? Math.max(0, size - Number(last)) : 0;
  const end = first && last ? Math.min(size, Number(last) + 1) : size;
  const isPart = Boolean(first || last);
  if (isPart && start >= end) {
    response.writeHead(416, { 'content-range': `bytes */${size}` });
    return { start: 0, end: 0 };
  }
  if (isPart) response.setHeader('content-range', `bytes ${start}-${end - 1}/${size}`);
  response.writeHead(isPart ? 206 : 200, {
    'content-type': lfs ? 'application/octet-stream' : 'text/plain; charset=utf-8',
    'content-length': end - start,
    etag: `"${lfs?.oid ?? oid}"`,
  });
  response.flushHeaders();
  return { start, end };
}

/** Resolves when the bytes have left, so that a fault comes after them. Rejects when the connection is gone. */
function write(response: ServerResponse, chunk: Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => response.write(chunk, (error) => (error ? reject(error) : resolve())));
}

function signal(): { given: Promise<void>; give: () => void } {
  let settle: (() => void) | undefined;
  return { given: new Promise((resolve) => (settle = resolve)), give: () => settle?.() };
}
