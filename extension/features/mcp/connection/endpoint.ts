import { isLoopback } from '../../../providers/endpoint';

/** The messages never quote the address: it may hold a key. */
export function parseEndpoint(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error('The server’s address must be a URL that starts with https://.');
  if (url.username || url.password) {
    throw new Error('The server’s address must not hold a user name or password. Use a secret header instead.');
  }
  if (url.protocol === 'http:' && !isLoopback(url.href)) {
    throw new Error('The server’s address must start with https://, unless the server is on this machine.');
  }
  url.hash = '';
  return url;
}
