import { subscribe } from 'node:diagnostics_channel';

/** Undici's own record of a request. Its two timeouts outrank those of the dispatcher, and 0 turns them off. */
interface UndiciRequest {
  origin: string | URL;
  path: string;
  headersTimeout?: number;
  bodyTimeout?: number;
}

/** The addresses of the calls that have no answer yet, once for each call. */
const waiting: string[] = [];

subscribe('undici:request:create', (message) => {
  const { request } = message as { request: UndiciRequest };
  // To a proxy, the path may be the whole address.
  const address = request.path.startsWith('/')
    ? String(request.origin).replace(/\/$/, '') + request.path
    : request.path;
  if (waiting.includes(address)) Object.assign(request, { headersTimeout: 0, bodyTimeout: 0 });
});

/**
 * `fetch` without Node's five minutes for the headers and for each pause in the body. A `dispatcher` cannot lift them:
 * VS Code swaps it for its own, which knows the user's proxy and certificates. So they are lifted on the request.
 */
export async function patientFetch(url: string, init: RequestInit): Promise<Response> {
  const { href } = new URL(url);
  waiting.push(href);
  try {
    return await fetch(url, init);
  } finally {
    waiting.splice(waiting.indexOf(href), 1);
  }
}
