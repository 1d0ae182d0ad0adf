import { Octokit } from '@octokit/core';
import type { Connection } from '../parts';
import { type Line, send } from './transport';

const JSON_REPLY = 'application/vnd.github+json';

/** Octokit writes the requests and reads the replies. It never sees the token, which its errors would carry. */
export function connectionOn(line: Line): Connection {
  const { server, token } = line;

  async function sendForOctokit(url: string, init: { method: string; headers: { accept: string }; body?: string }) {
    const { method, headers, body } = init;
    const { response, bytes } = await send(line, { url, method, body, accept: headers.accept });
    const { status } = response;
    return new Response(status === 204 ? null : new Uint8Array(bytes), { status, headers: response.headers });
  }

  const octokit = new Octokit({ baseUrl: server.apiUrl, request: { fetch: sendForOctokit } });
  // Octokit wraps whatever its `fetch` throws.
  octokit.hook.error('request', (error) => {
    throw error.cause ?? error;
  });
  return {
    ...server,
    isSignedIn: token !== undefined,
    request: octokit.request,
    async download(url, mostBytes, accept = JSON_REPLY) {
      const { bytes, isTruncated } = await send(line, { url, method: 'GET', accept, mostBytes });
      return { bytes, isTruncated };
    },
  };
}
