import { REPOSITORY_NAME } from '../../../core/github';
import { servesHost } from '../connection/server';
import type { Repository, Server } from '../parts';

export interface Address extends Repository {
  /** The decoded names after the repository's, such as `pull` and `12`. */
  page: string[];
  query: URLSearchParams;
}

// No message quotes the input: an address may hold a password.
const NOT_A_REPOSITORY = 'Give the repository as OWNER/REPO, or as its address on GitHub.';
const ADDRESS = /^(https?:\/\/|(www\.)?github\.com\/)/i;

export function nameOf({ owner, repo }: Repository): string {
  return `${owner}/${repo}`;
}

export function isSameRepository(one: Repository, other: Repository): boolean {
  return nameOf(one).toLowerCase() === nameOf(other).toLowerCase();
}

/** Undefined unless it is exactly `OWNER/REPO`, with or without `.git`. */
export function repositoryNamed(text: string): Repository | undefined {
  const name = text.replace(/(\.git)?\/?$/, '');
  const [owner = '', repo = ''] = name.split('/');
  return REPOSITORY_NAME.test(name) ? { owner, repo } : undefined;
}

/** `OWNER/REPO`, or the address of any of its pages. */
export function parseRepository(text: string, server: Server): Repository {
  const repository = ADDRESS.test(text.trim()) ? parseAddress(text, server) : repositoryNamed(text.trim());
  if (!repository) throw new Error(NOT_A_REPOSITORY);
  return { owner: repository.owner, repo: repository.repo };
}

/** The address of a repository's page on this server. It is only read, and never contacted. */
export function parseAddress(text: string, server: Server): Address {
  const typed = text.trim();
  let url: URL;
  let names: string[];
  try {
    url = new URL(/^(www\.)?github\.com\//i.test(typed) ? `https://${typed}` : typed);
    names = url.pathname.split('/').filter(Boolean).map(decodeURIComponent);
  } catch {
    throw new Error(`That is not the address of a page on ${server.webOrigin}.`);
  }
  if (!/^https?:$/.test(url.protocol) || !servesHost(server, url.hostname)) {
    throw new Error(
      `That address is not on ${server.webOrigin}. The setting outrigger.github.apiUrl chooses the server.`,
    );
  }
  const repository = repositoryNamed(names.slice(0, 2).join('/'));
  if (!repository) throw new Error('That address names no repository.');
  return { ...repository, page: names.slice(2), query: url.searchParams };
}
