import type { Server } from '../parts';

export interface Arrival {
  response: Response;
  /** It comes from outside the API, and was asked without the token. */
  isElsewhere: boolean;
}

const MOST_REDIRECTS = 5;

export const isInBrowser: boolean = 'WorkerGlobalScope' in globalThis;

export function isWithinApi({ apiUrl }: Server, url: string): boolean {
  return url.startsWith(`${apiUrl}/`);
}

/** A GET that follows its redirects, with the token only as far as they stay within the API, as for a renamed repository. */
export async function fetchFollowing(server: Server, url: string, init: RequestInit): Promise<Arrival> {
  if (isInBrowser) {
    // A browser hides where a redirect leads. It drops the token at another origin itself.
    const response = await fetch(url, { ...init, redirect: 'follow' });
    return { response, isElsewhere: !isWithinApi(server, response.url) };
  }
  // By hand, since the editor may replace Node's `fetch` with one that treats the header otherwise.
  let address = url;
  let isElsewhere = false;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const headers = isElsewhere ? undefined : init.headers;
    const response = await fetch(address, { ...init, headers, redirect: 'manual' });
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location) return { response, isElsewhere };
    await response.body?.cancel();
    const next = new URL(location, address);
    if (next.protocol !== 'https:' && next.protocol !== new URL(url).protocol) throw new Error('Unsafe redirect.');
    address = next.href;
    isElsewhere ||= !isWithinApi(server, address);
  }
  throw new Error('Too many redirects.');
}
