import type { IncomingHttpHeaders } from 'node:http';
import type { Repository } from './repository';

export interface GitHubAnswer {
  status: number;
  /** `undefined` takes a usual header away. */
  headers?: Record<string, string | undefined>;
  /** Anything but bytes is sent as JSON. A route may leave out required fields, which are filled from the schema. */
  body?: unknown;
  /** GitHub sends this status although its description omits it, as the 410 of an expired log. */
  isUndescribed?: boolean;
}

export interface User {
  login: string;
  scopes: string[];
}

/** A request that fits the description, from a caller who may make it. */
export interface Call<Body = unknown> {
  repository: Repository;
  /** Always there for a write. */
  user?: User;
  /** Those of the path and the query, decoded. */
  params: Record<string, string>;
  body: Body;
  url: URL;
  headers: IncomingHttpHeaders;
  /** Returns a signed address on another origin, which gives this answer. */
  signedUrl(answer: GitHubAnswer): string;
}

/** By operation id. */
export type Routes = Record<string, (call: Call<never>) => GitHubAnswer | Promise<GitHubAnswer>>;

export const ok = (body: unknown): GitHubAnswer => ({ status: 200, body });
export const created = (body: unknown): GitHubAnswer => ({ status: 201, body });

export function refusal(status: number, message: string, more?: object): GitHubAnswer {
  return { status, body: { message, documentation_url: 'https://docs.github.com/rest', status: `${status}`, ...more } };
}

export const NOT_FOUND = refusal(404, 'Not Found');

/** For `intercept`: ends the connection without an answer, after the request took effect. */
export const DROP: GitHubAnswer = { status: 0 };

/** Answers with the page that was asked for, and its Link header. `wrap` builds a body that is not a bare list. */
export function paged<Item>(
  { params, url }: Call,
  items: Item[],
  wrap: (page: Item[]) => unknown = (page) => page,
): GitHubAnswer {
  const size = Math.min(Math.max(Number(params.per_page), 0) || 30, 100);
  const page = Math.max(Number(params.page) || 1, 1);
  const last = Math.max(Math.ceil(items.length / size), 1);
  const pages = { ...(page > 1 && { prev: page - 1, first: 1 }), ...(page < last && { next: page + 1, last }) };
  const links = Object.entries(pages).map(([relation, number]) => {
    const target = new URL(url);
    target.searchParams.set('page', `${number}`);
    return `<${target}>; rel="${relation}"`;
  });
  return { ...ok(wrap(items.slice((page - 1) * size, page * size))), headers: { link: links.join(', ') || undefined } };
}

/** Returns a function that gives each repository a state of its own. */
export function perRepository<State>(create: () => State): (repository: Repository) => State {
  const states = new WeakMap<Repository, State>();
  return (repository) => {
    if (!states.has(repository)) states.set(repository, create());
    return states.get(repository)!;
  };
}
