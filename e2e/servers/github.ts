import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GitRepository, type GitFile } from './github-repository';

export interface GitHubAnswer {
  status: number;
  headers?: Record<string, string>;
  /** Anything but bytes is sent as JSON. */
  body?: unknown;
}

export interface GitHubOptions {
  /** How many API requests it answers. By default the 60 of a caller who has not signed in. */
  rateLimit?: number;
  /** A longer tree is truncated. */
  mostTreeEntries?: number;
}

export interface GitHub {
  /** As on GitHub Enterprise Server, it has a path. */
  apiUrl: string;
  /** Stands for raw.githubusercontent.com. */
  rawUrl: string;
  /** The path and query of each, but for preflights. */
  requests: string[];
  /** Creates the repository `owner/name` if it is new. Returns the commit's SHA. */
  commit(repository: string, files: Record<string, GitFile>): string;
  /** For faults: may hold an answer back, or return another in its place. */
  intercept?(path: string, answer: GitHubAnswer): GitHubAnswer | void | Promise<GitHubAnswer | void>;
  close(): Promise<void>;
}

type Route = (repository: GitRepository, id: string, url: URL, request: IncomingMessage) => Promise<GitHubAnswer>;

const API = /^\/api\/v3\/repos\/([^/]+\/[^/]+)\/(git\/\w+)\/([\w.][\w.-]*)$/;
const RAW = /^\/raw\/([^/]+\/[^/]+)\/(\w+)\/(.+)$/;
const SHA = /^[0-9a-f]{40}$/;
const CORS = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers':
    'ETag, Link, Retry-After, X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Reset',
};
const ALLOWED_HEADERS = 'Authorization, Content-Type, If-Match, If-Modified-Since, If-None-Match, X-Requested-With';

const refusal = (status: number, message: string): GitHubAnswer => ({ status, body: { message, status: `${status}` } });
const NOT_FOUND = refusal(404, 'Not Found');

/** A stand-in for GitHub on loopback, before real repositories. */
export async function startGitHub({ rateLimit = 60, mostTreeEntries = 100_000 }: GitHubOptions = {}): Promise<GitHub> {
  const root = mkdtempSync(join(tmpdir(), 'outrigger-github-'));
  const repositories = new Map<string, GitRepository>();
  let used = 0;

  const routes: Record<string, Route> = {
    async 'git/commits'(repository, sha) {
      if (!SHA.test(sha) || (await repository.line('cat-file', '-t', sha)) !== 'commit') return NOT_FOUND;
      return { status: 200, body: { sha, tree: { sha: await repository.line('rev-parse', `${sha}^{tree}`) } } };
    },
    async 'git/trees'(repository, id, { searchParams }) {
      const sha = await repository.line('rev-parse', '--verify', `${id}^{tree}`);
      if (!sha) return NOT_FOUND;
      // Any value turns it on, even 0.
      const tree = await repository.entries(sha, searchParams.has('recursive'));
      const truncated = tree.length > mostTreeEntries;
      return { status: 200, body: { sha, tree: tree.slice(0, mostTreeEntries), truncated } };
    },
    async 'git/blobs'(repository, sha, _, { headers }) {
      if (!SHA.test(sha))
        return refusal(422, 'The sha parameter must be exactly 40 characters and contain only [0-9a-f].');
      const bytes = await repository.git('cat-file', 'blob', sha);
      if (!bytes) return NOT_FOUND;
      if (/^application\/vnd\.github(\.v3)?\.raw(\+json)?$/.test(headers.accept ?? ''))
        return { status: 200, body: bytes };
      const content = bytes.toString('base64').replace(/.{1,60}/g, '$&\n');
      return { status: 200, body: { sha, size: bytes.length, encoding: 'base64', content } };
    },
  };

  async function answerApi(url: URL, request: IncomingMessage): Promise<GitHubAnswer> {
    if (!request.headers['user-agent']) return refusal(403, 'Please make sure your request has a User-Agent header.');
    const headers = {
      'x-ratelimit-limit': `${rateLimit}`,
      'x-ratelimit-remaining': `${Math.max(0, rateLimit - ++used)}`,
      'x-ratelimit-reset': `${Math.floor(Date.now() / 1000) + 3600}`,
    };
    if (used > rateLimit) return { ...refusal(403, 'API rate limit exceeded for 127.0.0.1.'), headers };
    const [, name = '', endpoint = '', id = ''] = API.exec(url.pathname) ?? [];
    const [repository, route] = [repositories.get(name.toLowerCase()), routes[endpoint]];
    const isKnown = repository && route && request.method === 'GET';
    return { ...(isKnown ? await route(repository, id, url, request) : NOT_FOUND), headers };
  }

  async function answerRaw({ pathname }: URL): Promise<GitHubAnswer> {
    const [, name = '', commit, path = ''] = RAW.exec(pathname) ?? [];
    const body = await repositories
      .get(name.toLowerCase())
      ?.git('cat-file', 'blob', `${commit}:${decodeURIComponent(path)}`);
    return body ? { status: 200, body } : { status: 404, body: Buffer.from('404: Not Found') };
  }

  async function answer(request: IncomingMessage): Promise<GitHubAnswer> {
    const url = new URL(request.url ?? '', origin);
    const isRaw = url.pathname.startsWith('/raw/');
    if (request.method === 'OPTIONS') {
      return isRaw ? { status: 403 } : { status: 204, headers: { 'access-control-allow-headers': ALLOWED_HEADERS } };
    }
    const path = url.pathname + url.search;
    github.requests.push(path);
    const honest = await (isRaw ? answerRaw(url) : answerApi(url, request));
    return (await github.intercept?.(path, honest)) ?? honest;
  }

  const server = createServer(async (request, response) => {
    const { status, headers, body } = await answer(request).catch((error: unknown) => refusal(500, String(error)));
    const isBytes = body instanceof Uint8Array;
    const type = isBytes ? 'text/plain; charset=utf-8' : 'application/json; charset=utf-8';
    response
      .writeHead(status, { ...CORS, 'content-type': type, ...headers })
      .end(isBytes ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const github: GitHub = {
    apiUrl: `${origin}/api/v3`,
    rawUrl: `${origin}/raw`,
    requests: [],
    commit(name, files) {
      const key = name.toLowerCase();
      if (!repositories.has(key)) repositories.set(key, new GitRepository(join(root, key)));
      return repositories.get(key)!.commit(files);
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return github;
}
