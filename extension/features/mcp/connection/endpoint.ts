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

/** A server chooses where its users sign in. One elsewhere must not point into this machine, or at another scheme. */
export function checkSignInAddress(address: string | URL, endpoint: URL): void {
  const url = new URL(address);
  const isAllowed = isLoopback(url.href)
    ? isLoopback(endpoint.href) && /^https?:$/.test(url.protocol)
    : url.protocol === 'https:';
  if (!isAllowed) {
    throw new Error(`The server’s sign-in is at ${url.protocol}//${url.host}, which is not a safe address for it.`);
  }
}
