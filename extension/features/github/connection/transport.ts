import { readStart } from '../../../core/bytes';
import { describeStranger, LARGEST_REPLY } from '../../../core/github';
import { parseJson } from '../../../core/json';
import { decodeText } from '../../../core/log/storage';
import type { Server } from '../parts';
import { GitHubError, unknownOutcome } from './errors';
import { type Arrival, fetchFollowing, isInBrowser, isWithinApi } from './redirects';
import { refusalOf } from './refusals';

export interface Line {
  server: Server;
  token?: string;
  signal: AbortSignal;
  /** For one request, to the end of its reply. */
  deadlineMs?: number;
}

export interface Call {
  url: string;
  method: string;
  accept: string;
  body?: string;
  /** Makes it a download, which is cut there and may come from another host. */
  mostBytes?: number;
}

interface Reply extends Arrival {
  bytes: Uint8Array;
  isTruncated: boolean;
}

const DEADLINE_MS = 60_000;
const LARGEST_REFUSAL = 20_000;

/** Sends one request, once. Anything but a success rejects with a `GitHubError`, and Stop with its own reason. */
export async function send(line: Line, call: Call): Promise<Reply> {
  const { server, token } = line;
  const { host } = server;
  const path = pathWithin(server, call.url);
  const isWrite = isWriting(call);
  const reply = await exchange(line, call);
  const { response, bytes, isTruncated } = reply;
  const { status } = response;

  if (response.type === 'opaqueredirect' || (status >= 300 && status < 400)) throw redirected(host, isWrite, status);
  const isDownload = call.mostBytes !== undefined;
  if (reply.isElsewhere) {
    if (!isDownload) throw new GitHubError('not-github', `${describeStranger(host)} It redirected to another site.`);
    if (response.ok) return reply;
    // What the other host says is left out, since it may quote the signed address.
    const refusal = `The download that ${host} pointed to answered with status ${status}.`;
    if (status >= 500 || status === 429) throw new GitHubError('server', `${refusal} Try again later.`, status);
    throw new GitHubError('gone', `${refusal} It has expired or was removed.`, status);
  }
  if (!response.ok) {
    const text = token ? decodeText(bytes).replaceAll(token, '[hidden]') : decodeText(bytes);
    throw refusalOf({ host, path, isWrite, isSignedIn: token !== undefined }, response, text);
  }
  if (isDownload || status === 204) return reply;

  if (isTruncated) {
    const excess = `The reply of ${host} is larger than ${LARGEST_REPLY / 2 ** 20} MiB.`;
    throw isWrite ? unknownOutcome(excess, status) : new GitHubError('too-large', excess, status);
  }
  if (/^application\/vnd\.github(\.v3)?\+json$/.test(call.accept) && !holdsJson(reply)) {
    const stranger = describeStranger(host);
    throw isWrite ? unknownOutcome(stranger, status) : new GitHubError('not-github', stranger, status);
  }
  return reply;
}

/** For a redirect that was not followed. A browser hides its status as 0. */
function redirected(host: string, isWrite: boolean, status: number): GitHubError {
  const stranger = `${describeStranger(host)} Its status was ${status}.`;
  if (!isWrite) return new GitHubError('not-github', stranger, status);
  // These can also follow a write that was done, or lead to a proxy's sign-in page.
  if (status === 302 || status === 303) return unknownOutcome(stranger, status);
  const cause = `${host} redirected the request, as it does for a repository that was renamed or transferred.`;
  return new GitHubError('moved', `${cause} Nothing was changed. Give the repository by its new name.`, status);
}

const isWriting = ({ method }: Call) => method !== 'GET';

function holdsJson({ response, bytes }: Reply): boolean {
  return /json/.test(response.headers.get('content-type') ?? '') && parseJson(decodeText(bytes)) !== undefined;
}

/** The one check before the token is attached. A name of dots survives encoding, and would lead to another endpoint. */
function pathWithin(server: Server, url: string): string {
  const { apiUrl, host } = server;
  if (!isWithinApi(server, url)) throw new GitHubError('invalid', `The request does not go to ${host}.`);
  const path = url.slice(apiUrl.length + 1).replace(/\?.*/s, '');
  if (/(^|\/|%2f)(\.|%2e){1,2}($|\/|%2f)|\/\/|[\\#\s]/i.test(path)) {
    throw new GitHubError('invalid', 'A name on GitHub cannot be empty, “.” or “..”.');
  }
  return path;
}

async function exchange({ server, token, signal, deadlineMs = DEADLINE_MS }: Line, call: Call): Promise<Reply> {
  const { url, method, accept, body, mostBytes = LARGEST_REPLY } = call;
  const deadline = AbortSignal.timeout(deadlineMs);
  signal.throwIfAborted();
  const init: RequestInit = {
    method,
    body,
    // No others, since GitHub's preflight allows few. A browser has its own user agent.
    headers: {
      accept,
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...(token !== undefined && { authorization: `Bearer ${token}` }),
      ...(!isInBrowser && { 'user-agent': 'Outrigger' }),
    },
    // GitHub lets a browser keep a reply for a minute, in which a branch can move.
    cache: 'no-store',
    credentials: 'omit',
    signal: AbortSignal.any([signal, deadline]),
  };
  try {
    // To follow a write's redirect would send it again, or turn it into a read that looks like a success.
    const { response, isElsewhere } = isWriting(call)
      ? { response: await fetch(url, { ...init, redirect: 'manual' }), isElsewhere: false }
      : await fetchFollowing(server, url, init);
    return { response, isElsewhere, ...(await readStart(response, response.ok ? mostBytes : LARGEST_REFUSAL)) };
  } catch {
    // The error itself is dropped, since it can name a signed address.
    const { host } = server;
    const cause = deadline.aborted
      ? `${host} did not answer within ${Math.ceil(deadlineMs / 1000)} seconds.`
      : `The connection to ${host} failed.`;
    if (isWriting(call)) throw unknownOutcome(signal.aborted ? `The request to ${host} was stopped.` : cause);
    signal.throwIfAborted();
    throw new GitHubError('unreachable', `${cause} Check the network, and try again.`);
  }
}
