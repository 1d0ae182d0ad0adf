import { isLoopback } from '../../../providers/endpoint';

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
