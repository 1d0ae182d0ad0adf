import type { ModelFile } from '../../../shared/embedded';
import { messageOf } from '../../../shared/errors';
import { Failure } from '../../core/failure';

/** Files that are downloaded together. */
export interface Source {
  /** Where the page keeps them. */
  folder: string;
  /** The address that their names are added to. */
  base: string;
  list(signal: AbortSignal): Promise<ModelFile[]>;
}

/** The mirror that a setting names, without its last slash, or else the usual address. */
export function addressOf(mirror: string, usual: string, setting: string): string {
  const text = mirror.trim() || usual;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !(url.username || url.password || url.search || url.hash)) {
    return url.href.replace(/\/+$/, '');
  }
  // It is not quoted, since it may hold a password.
  throw new Failure(`The setting outrigger.embedded.${setting} is not a usable address.`, {
    detail: 'It must start with http:// or https://, and hold no user name, password or query.',
    remedy: 'open-settings',
  });
}

/** Follows redirects, as large files need. No key or cookie goes along. */
export async function fetchFrom(url: string, init: RequestInit & { signal: AbortSignal }): Promise<Response> {
  try {
    // The browser's HTTP cache would keep a second copy, and could serve a damaged one again.
    return await fetch(url, { ...init, credentials: 'omit', cache: 'no-store' });
  } catch (error) {
    init.signal.throwIfAborted();
    const cause = messageOf(error instanceof Error && error.cause ? error.cause : error);
    const detail = `${cause}\nCheck the connection, or set a mirror. In a browser, a mirror must allow CORS.`;
    throw new Failure(`Cannot reach ${new URL(url).host} to download the model.`, { detail });
  }
}

export function refusal({ status }: Response, url: string): Failure {
  const detail = [401, 403].includes(status)
    ? 'The repository may not exist, or may need a sign-in. Only public models can be downloaded.'
    : undefined;
  return new Failure(`${new URL(url).host} refused the download (HTTP ${status}).`, { detail });
}
