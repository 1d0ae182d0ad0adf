import { findOperation } from './description';
import type { Received } from './http';
import type { Repository } from './repository';
import { type Call, type GitHubAnswer, NOT_FOUND, refusal, type User } from './route';
import { routes } from './routes';
import { checkedReply, requestFault } from './validation';

export const API_PATH = '/api/v3';

export const API_HEADERS = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers':
    'ETag, Link, Location, Retry-After, X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Used, X-RateLimit-Reset, ' +
    'X-OAuth-Scopes, X-Accepted-OAuth-Scopes, X-GitHub-SSO',
};

export const PREFLIGHT: GitHubAnswer = {
  status: 204,
  headers: {
    'access-control-allow-headers':
      'Authorization, Content-Type, If-Match, If-Modified-Since, If-None-Match, If-Unmodified-Since, User-Agent, ' +
      'X-GitHub-Api-Version, X-Requested-With',
    'access-control-allow-methods': 'GET, POST, PATCH, PUT, DELETE',
    'access-control-max-age': '86400',
  },
};

export interface ApiState {
  /** By `owner/name` in lower case. */
  repositories: Map<string, Repository>;
  /** By token. */
  users: Map<string, User>;
  violations: string[];
  rateLimit?: number;
  signedUrl: Call['signedUrl'];
}

/** What every operation shares: the check against the description, sign-in, the rate limit and access. */
export class Api {
  private readonly usedByLogin = new Map<string | undefined, number>();

  constructor(private readonly state: ApiState) {}

  async answer(request: Received, body: unknown): Promise<GitHubAnswer> {
    const { method, url, headers } = request;
    const found = url.pathname.startsWith(API_PATH) && findOperation(method, url.pathname.slice(API_PATH.length));
    const route = found && routes[found.operation.operationId];
    if (!route) return this.violation(request, 'there is no such operation', NOT_FOUND);
    const params = { ...Object.fromEntries(url.searchParams), ...found.params };
    const badRequest = requestFault(found.operation, params, body);
    if (badRequest) return this.violation(request, badRequest, refusal(422, `Invalid request: ${badRequest}`));

    const user = this.state.users.get(/^(?:token|bearer) (.+)/i.exec(headers.authorization ?? '')?.[1] ?? '');
    const repository = this.state.repositories.get(`${params.owner}/${params.repo}`.toLowerCase());
    const { signedUrl } = this.state;
    const call = { repository, user, params, body, url, headers, signedUrl } as Call<never>;
    const limit = this.spend(user);
    const given = limit.refusal ?? accessRefusal(method, call) ?? (await route(call));
    const { answer, fault } = checkedReply(found.operation, given);
    if (fault) return this.violation(request, fault, refusal(500, `Invalid reply: ${fault}`));

    const isCached = method === 'GET' && answer.status === 200;
    const usual = {
      ...limit.headers,
      'cache-control': isCached ? `${user ? 'private' : 'public'}, max-age=60, s-maxage=60` : 'no-cache',
      vary: 'Accept, Authorization',
      'x-oauth-scopes': user?.scopes.join(', '),
      'x-accepted-oauth-scopes': user && (method === 'GET' ? '' : 'repo'),
    };
    return { ...answer, headers: { ...usual, ...answer.headers } };
  }

  violation({ method, url }: Received, fault: string, answer: GitHubAnswer): GitHubAnswer {
    this.state.violations.push(`${method} ${url.pathname}${url.search}: ${fault}`);
    return answer;
  }

  private spend(user?: User): { headers: Record<string, string>; refusal?: GitHubAnswer } {
    const limit = this.state.rateLimit ?? (user ? 5000 : 60);
    const used = (this.usedByLogin.get(user?.login) ?? 0) + 1;
    this.usedByLogin.set(user?.login, used);
    const headers = {
      'x-ratelimit-limit': `${limit}`,
      'x-ratelimit-remaining': `${Math.max(0, limit - used)}`,
      'x-ratelimit-reset': `${Math.floor(Date.now() / 1000) + 3600}`,
    };
    if (used <= limit) return { headers };
    return { headers, refusal: refusal(403, `API rate limit exceeded for ${user?.login ?? '127.0.0.1'}.`) };
  }
}

function accessRefusal(method: string, { repository, user, params, headers }: Call): GitHubAnswer | undefined {
  if (!headers['user-agent']) return refusal(403, 'Please make sure your request has a User-Agent header.');
  if (headers.authorization && !user) return refusal(401, 'Bad credentials');
  const isWrite = method !== 'GET';
  if (!user && (isWrite || !params.repo)) return refusal(401, 'Requires authentication');
  if (!params.repo) return undefined;
  // GitHub does not admit that a repository exists to a token that may not use it.
  const has = (scope: string) => user?.scopes.includes(scope);
  const mayUse = repository && (has('repo') || (!repository.isPrivate && (!isWrite || has('public_repo'))));
  return mayUse ? undefined : NOT_FOUND;
}
