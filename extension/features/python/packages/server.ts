import { messageOf } from '../../../../shared/errors';
import { readUpTo } from '../../../core/bytes';
import { oneLine } from '../../../core/text';
import { isLoopback } from '../../../providers/endpoint';
import type { PackageSources } from './index';

/** Other operations wait behind an installation, so a silent server must not hold it for ever. */
const REQUEST_MINUTES = 5;

export interface Answer {
  /** After redirects. */
  url: string;
  mediaType: string;
  /** Undefined when there are more than were allowed. */
  bytes: Uint8Array | undefined;
}

/** The index, or Pyodide's distribution. Gets no key and no cookie. */
export class Server {
  /** Ends with a slash. */
  readonly base: URL;
  /** The sentence that says where another server is chosen. */
  readonly advice: string;

  constructor(setting: keyof PackageSources, mirror: string, usual: string) {
    const text = mirror.trim() || usual;
    const url = URL.canParse(text) ? new URL(text) : undefined;
    if (!url || !isSafe(url) || url.search || url.hash) {
      // It is not quoted, since it may hold a password.
      throw new Error(
        `The setting outrigger.python.${setting} is not a usable address. It must start with https://, or http:// on this machine, and hold no user name, password or query.`,
      );
    }
    this.base = new URL(url.origin + url.pathname.replace(/\/*$/, '/'));
    this.advice = `${mirror.trim() ? 'Check the' : 'A mirror goes in the'} setting outrigger.python.${setting}.`;
  }

  /** Undefined when it is not found. `accept` is the one header, since it needs no preflight in a browser. */
  async get(url: URL, mostBytes: number, signal: AbortSignal, accept: string = '*/*'): Promise<Answer | undefined> {
    this.checkLink(url);
    const deadline = AbortSignal.timeout(REQUEST_MINUTES * 60_000);
    const unreachable = (error: unknown): never => {
      signal.throwIfAborted();
      if (deadline.aborted) throw new Error(`${url.host} took over ${REQUEST_MINUTES} minutes. ${this.advice}`);
      const cause = oneLine(messageOf(error instanceof Error && error.cause ? error.cause : error), 200);
      throw new Error(`Cannot download from ${url.host} (${cause}). In a browser it must allow CORS. ${this.advice}`);
    };
    const response = await fetch(url, {
      headers: { accept },
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      // A browser's cache could serve a damaged file again.
      cache: 'no-store',
      signal: AbortSignal.any([signal, deadline]),
    }).catch(unreachable);
    const bytes = await readUpTo(response, response.ok ? mostBytes : 0).catch(unreachable);
    this.checkLink(new URL(response.url));

    const { status, headers } = response;
    if (status === 404) return undefined;
    if (!response.ok) {
      const why = [401, 403].includes(status) ? ' Only a server that needs no sign-in can be used.' : '';
      throw new Error(`${url.host} answered with status ${status}.${why} ${this.advice}`);
    }
    return { url: response.url, mediaType: headers.get('content-type')?.split(';')[0]?.trim() ?? '', bytes };
  }

  private checkLink(url: URL): void {
    if (isSafe(url) && (isLoopback(this.base.href) || !isLoopback(url.href))) return;
    throw new Error(`${this.base.host} points to an address that is not HTTPS, is local or holds a password.`);
  }
}

function isSafe({ protocol, href, username, password }: URL): boolean {
  return (protocol === 'https:' || (protocol === 'http:' && isLoopback(href))) && !username && !password;
}
