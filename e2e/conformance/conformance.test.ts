import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { isLoopback } from '../../extension/providers/endpoint';
import { messageOf } from '../../shared/errors';
import { play, type Scenario } from './client';

interface Check {
  id: string;
  status: 'SUCCESS' | 'FAILURE' | 'WARNING' | 'INFO';
  details?: { tooEarly?: boolean };
}

const SUITE = '../../node_modules/@modelcontextprotocol/conformance/dist/index.js';

const SCENARIOS = [
  ...'initialize tools_call elicitation-sep1034-client-defaults sse-retry'.split(' '),
  ...`metadata-default metadata-var1 metadata-var2 metadata-var3 basic-cimd scope-from-www-authenticate
    scope-from-scopes-supported scope-omitted-when-undefined scope-step-up scope-retry-limit token-endpoint-auth-basic
    token-endpoint-auth-post token-endpoint-auth-none resource-mismatch pre-registration
    2025-03-26-oauth-metadata-backcompat 2025-03-26-oauth-endpoint-fallback client-credentials-jwt client-credentials-basic`
    .split(/\s+/)
    .map((name) => `auth/${name}`),
];

/** In these, the right thing for a client is to give up. */
const REFUSALS: Record<string, RegExp> = {
  'auth/resource-mismatch': /Protected resource .* does not match/,
  'auth/scope-retry-limit': /wants more permissions/,
};

const endings = new Map<string, string>();
const elsewhere: string[] = [];
let results: string;

beforeAll(async () => {
  const realFetch = fetch;
  vi.stubGlobal('fetch', (url: string | URL, init?: RequestInit) => {
    if (isLoopback(String(url))) return realFetch(url, init);
    elsewhere.push(String(url));
    throw new Error('Not on this machine.');
  });
  const relay = createServer({ allowHalfOpen: true }, (socket) => {
    let text = '';
    socket.on('data', (data) => (text += data));
    socket.on('end', async () => {
      const scenario = JSON.parse(text) as Scenario;
      endings.set(scenario.name, await play(scenario).then(() => 'done', messageOf));
      socket.end();
    });
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  results = await mkdtemp(join(tmpdir(), 'outrigger-conformance-'));
  const options = ['--suite', 'all', '--command', 'node relay.mjs', '--timeout', '100000', '--output-dir', results];
  const env = { ...process.env, OUTRIGGER_RELAY_PORT: String((relay.address() as AddressInfo).port) };
  const args = ['--import', './loopback-only.mjs', SUITE, 'client', ...options];
  const output = await new Promise<string>((resolve) =>
    execFile(process.execPath, args, { cwd: import.meta.dirname, env }, (_, out, errors) => resolve(out + errors)),
  );
  relay.close();
  if (!output.includes('SUITE SUMMARY')) throw new Error(output);
});

afterAll(async () => {
  vi.unstubAllGlobals();
  await rm(results, { recursive: true, force: true });
});

async function checksOf(name: string): Promise<Check[]> {
  const paths = (await readdir(results, { recursive: true })).map((path) => path.replaceAll(sep, '/'));
  const path = paths.find((each) => new RegExp(`^${name}-\\d{4}-[^/]*/checks\\.json$`).test(each));
  return JSON.parse(await readFile(join(results, path ?? name), 'utf8')) as Check[];
}

/** The suite also times how late a reconnection is, which on a busy machine measures the machine. */
const isOnlyLate = ({ id, details }: Check) => id === 'client-sse-retry-timing' && details?.tooEarly === false;

test('every client scenario of the suite runs, and stays on this machine', () => {
  expect([...endings.keys()].toSorted()).toEqual(SCENARIOS.toSorted());
  expect(elsewhere).toEqual([]);
});

test.each(SCENARIOS)('%s', async (name) => {
  const checks = (await checksOf(name)).filter((check) => check.status !== 'INFO');
  expect(endings.get(name)).toMatch(REFUSALS[name] ?? /^done$/);
  expect(checks.filter((check) => check.status !== 'SUCCESS' && !isOnlyLate(check))).toEqual([]);
  expect(checks).not.toEqual([]);
});
