export type Transport = (url: string, init: RequestInit) => Promise<Response>;

let transport: Transport | undefined;

/** For a host whose own `fetch` gives up on a slow server. */
export function setTransport(replacement: Transport | undefined): void {
  transport = replacement;
}

export const send: Transport = (url, init) => (transport ?? fetch)(url, init);
