import { parseApiUrl, PUBLIC_API } from '../../../core/github';
import { isLoopback } from '../../../providers/endpoint';
import type { Server } from '../parts';

export function serverAt(setting: string): Server {
  const api = parseApiUrl(setting.trim() || PUBLIC_API);
  const isLocal = isLoopback(api.href);
  if (api.protocol !== 'https:' && !isLocal) {
    throw new Error('The setting outrigger.github.apiUrl must be an https address, unless it is on this machine.');
  }
  // Enterprise Server has its API in a folder of its own host, whatever that is called.
  const folder = api.pathname.replace(/\/+$/, '');
  return {
    apiUrl: api.origin + folder,
    host: api.host,
    webOrigin: folder ? api.origin : api.origin.replace('://api.', '://'),
    kind: api.origin === PUBLIC_API ? 'public' : isLocal ? 'loopback' : 'enterprise',
  };
}

/** Whether a page or a Git remote on this host belongs to the server. Its port says nothing: SSH has another. */
export function servesHost({ webOrigin, kind }: Server, hostname: string): boolean {
  const name = hostname.toLowerCase().replace(/^(www|ssh)\.(?=github\.com$)/, '');
  return name === new URL(webOrigin).hostname || (kind === 'loopback' && name === 'github.com');
}
