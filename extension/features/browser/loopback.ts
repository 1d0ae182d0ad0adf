/** Whether a chat's browser may connect to this port of the machine. */
export type PortRule = (port: number) => boolean;

/** The rest of 127.0.0.0/8 is left out: other services live there, under the same port numbers. */
export function isLoopbackName(host: string): boolean {
  return /^(127\.0\.0\.1|::1|\[::1\]|([\w-]+\.)*localhost)$/i.test(host);
}

export function portOf({ port, protocol }: URL): number {
  return port ? Number(port) : protocol === 'https:' || protocol === 'wss:' ? 443 : 80;
}

export function parseLoopbackUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || !isLoopbackName(url.hostname)) {
    throw new Error(
      'The browser opens only http(s) URLs on localhost, 127.0.0.1 or [::1], such as http://localhost:3000/. Serve a file to see it.',
    );
  }
  if (url.username || url.password) throw new Error('The URL must not hold a user name or password.');
  return url;
}

/** Chromium has one error for all that its proxy turns down. This tells them apart, and leaves other errors be. */
export function explainFailure(address: string, error: string, allows: PortRule): string {
  if (!/ERR_(SOCKS|PROXY)_/.test(error) || !URL.canParse(address)) return error;
  const url = new URL(address);
  const port = portOf(url);
  if (!isLoopbackName(url.hostname)) return 'blocked, because the browser reaches only localhost';
  if (allows(port)) return `nothing is listening on port ${port}`;
  return `blocked, because port ${port} is not approved. Rendering a URL on it asks the user`;
}
