import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Api, API_HEADERS, API_PATH, PREFLIGHT } from './api';
import type { GitFile } from './git-objects';
import { type Received, serve } from './http';
import { type CommitOptions, Repository } from './repository';
import { type GitHubAnswer, refusal, type User } from './route';

export { DROP, refusal } from './route';
export type { GitFile, Repository };

export interface GitHubOptions {
  /** How many API requests it answers for each caller. By default 60 without a sign-in, and 5,000 with one. */
  rateLimit?: number;
  /** A longer tree is truncated. */
  mostTreeEntries?: number;
}

interface GitHubRequest {
  method: string;
  /** With the query. */
  path: string;
  authorization?: string;
  body?: unknown;
}

export interface GitHub {
  /** As on GitHub Enterprise Server, it has a path. */
  apiUrl: string;
  /** Of its pages. */
  origin: string;
  /** Stands for raw.githubusercontent.com. It shares its origin with the signed addresses. */
  rawUrl: string;
  /** To either origin, but for preflights. */
  requests: GitHubRequest[];
  /** Where a request or a route's reply departed from GitHub's description. */
  violations: string[];
  /** Creates `owner/name` if it is new. */
  repository(name: string): Repository;
  /** Commits exactly these files to `owner/name`, and returns the commit's SHA. */
  commit(repository: string, files: Record<string, GitFile>, options?: CommitOptions): string;
  /** Returns a new token. By default it is ada's, with the scopes `repo` and `workflow`. */
  signIn(user?: Partial<User>): string;
  revoke(token: string): void;
  /** For faults, after the request took effect: may hold the answer back, or return another, which is not checked. */
  intercept?(
    path: string,
    answer: GitHubAnswer,
    request: GitHubRequest,
  ): GitHubAnswer | void | Promise<GitHubAnswer | void>;
  /** For faults that keep the request from taking effect: may return an answer, which is not checked. */
  before?(request: GitHubRequest): GitHubAnswer | void | Promise<GitHubAnswer | void>;
  /** Rejects if there was a violation, which fails the test. */
  close(): Promise<void>;
}

const RAW = /^\/raw\/([^/]+\/[^/]+)\/(\w+)\/(.+)$/;

/** A stand-in for GitHub on loopback, before real repositories, and held to GitHub's published description. */
export async function startGitHub({ rateLimit, mostTreeEntries }: GitHubOptions = {}): Promise<GitHub> {
  const root = mkdtempSync(join(tmpdir(), 'outrigger-github-'));
  const repositories = new Map<string, Repository>();
  const users = new Map<string, User>();
  const signed = new Map<string, GitHubAnswer>();
  const violations: string[] = [];
  const api = new Api({ repositories, users, violations, rateLimit, signedUrl });

  function signedUrl(answer: GitHubAnswer): string {
    const url = `${downloads.origin}/signed/${signed.size}?sig=${randomUUID()}`;
    signed.set(url, answer);
    return url;
  }

  function download({ url }: Received): GitHubAnswer {
    const [, name = '', revision, path = ''] = RAW.exec(url.pathname) ?? [];
    const repository = repositories.get(name.toLowerCase());
    const commit = repository && !repository.isPrivate && repository.resolve(revision);
    const file = commit && repository.git.leaves(commit).get(decodeURIComponent(path));
    if (file) return { status: 200, body: repository.git.blob(file.sha) };
    return signed.get(url.href) ?? { status: 404, body: Buffer.from('404: Not Found') };
  }

  async function handle(received: Received, answer: (body: unknown) => GitHubAnswer | Promise<GitHubAnswer>) {
    const { method, url, headers, text } = received;
    try {
      const body: unknown = text ? JSON.parse(text) : undefined;
      const request = { method, path: url.pathname + url.search, authorization: headers.authorization, body };
      github.requests.push(request);
      const honest = (await github.before?.(request)) ?? (await answer(body));
      return (await github.intercept?.(request.path, honest, request)) ?? honest;
    } catch (error) {
      return api.violation(received, String(error), refusal(500, String(error)));
    }
  }

  const site = await serve(API_HEADERS, async (request) =>
    request.method === 'OPTIONS' ? PREFLIGHT : handle(request, (body) => api.answer(request, body)),
  );
  const downloads = await serve({ 'access-control-allow-origin': '*' }, async (request) =>
    request.method === 'OPTIONS' ? { status: 403 } : handle(request, () => download(request)),
  );

  const github: GitHub = {
    apiUrl: site.origin + API_PATH,
    origin: site.origin,
    rawUrl: `${downloads.origin}/raw`,
    requests: [],
    violations,
    repository(name) {
      const key = name.toLowerCase();
      if (repositories.has(key)) return repositories.get(key)!;
      const repository = new Repository(name, site.origin, join(root, key));
      if (mostTreeEntries !== undefined) repository.mostTreeEntries = mostTreeEntries;
      repositories.set(key, repository);
      return repository;
    },
    commit: (name, files, options) => github.repository(name).commit(files, options),
    signIn({ login = 'ada', scopes = ['repo', 'workflow'] } = {}) {
      const token = `test-token-${randomUUID()}`;
      users.set(token, { login, scopes });
      return token;
    },
    revoke: (token) => void users.delete(token),
    async close() {
      await Promise.all([site.close(), downloads.close()]);
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
      if (violations.length > 0) throw new Error(`GitHub’s description was violated:\n${violations.join('\n')}`);
    },
  };
  return github;
}
