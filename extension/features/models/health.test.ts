import { expect, it, onTestFinished, vi } from 'vitest';
import type { ServerOptions } from '../../../e2e/servers/script';
import { startSelfSignedServer } from '../../../e2e/servers/self-signed';
import { setTransport } from '../../providers/http/transport';
import { findingsOf } from '../../testing/health';
import { modelHost, modelServer } from '../../testing/model-host';
import { modelChecks } from './health';
import { Models } from './models';

const KEY = 'plain-planted-words';
const has = (words: string) => expect.stringContaining(words);

function setUp(baseUrl: string, more: object = {}) {
  const rig = modelHost({
    profiles: [{ id: 'test', provider: 'openai-compatible', model: 'test-model', baseUrl, ...more }],
  });
  const models = new Models(rig.host);
  const all = (selection = {}) => findingsOf(modelChecks(rig.host, models, selection));
  return {
    ...rig,
    all,
    store: (key: string) => models.keys.store(models.servers()[0]!, { key }),
    finding: async () => Object.values(await all()).find(({ address }) => address)!,
  };
}

const answering = (status: number, body = '', headers = {}): ServerOptions => ({
  front: async (_, response) => Boolean(response.writeHead(status, headers).end(body)),
});

it.each([
  ['openai-compatible', '/v1/chat/completions'],
  ['anthropic', '/v1/messages'],
  ['ollama', '/api/chat'],
])('passes a server of %s by its list alone, and shows the final address', async (provider, path) => {
  const server = await modelServer({ key: KEY });
  const rig = setUp(`${server.origin}/v1/v1/`, { provider });
  await rig.store(KEY);
  expect(await rig.finding()).toEqual({
    state: 'passed',
    address: server.origin + path,
    summary: 'It lists 1 model, asked with your key.',
  });
  expect([server.requests, server.lookups.map(({ protocol }) => protocol)]).toEqual([[], ['models']]);
});

it('fails a wrong key without showing any secret, and asks for another only on request', async () => {
  const server = await modelServer({ key: 'right' });
  const rig = setUp(`${server.origin}/v1?api-version=1&pw=planted-in-query`);
  await rig.store(KEY);
  const finding = await rig.finding();
  expect(finding).toMatchObject({ summary: has('refused the API key'), address: has('?api-version=1&pw=[hidden]') });
  expect([JSON.stringify(finding).includes('planted'), rig.prompts]).toEqual([false, []]);

  rig.typed.push('right');
  expect(finding.action && 'run' in finding.action && (await finding.action.run())).toBe(true);
  expect((await rig.finding()).state).toBe('passed');
});

it('hides a header’s and a query’s value that the server repeats', async () => {
  const server = await modelServer({
    front: async ({ url, headers }, response) => Boolean(response.writeHead(400).end(`${url} ${headers['x-team']}`)),
  });
  const finding = await setUp(`${server.origin}/v1?pw=planted%2Fquery`, { headers: { 'x-team': KEY } }).finding();
  expect(finding.summary).toContain('/v1/models?pw=[hidden] [hidden]');
});

it.each<[string, ServerOptions, string, string]>([
  ['a wrong path', { prefix: '/api/v2' }, 'HTTP 404', 'baseUrl'],
  ['a web page', answering(200, '<html>Sign in</html>'), 'a web page', 'baseUrl'],
  ['a redirect', answering(302, '', { location: '/elsewhere' }), 'never followed', 'baseUrl'],
  ['an overload', answering(503), 'overloaded', 'check again'],
  ['a cut connection', { front: async (_, response) => Boolean(response.destroy()) }, 'Cannot reach', 'was cut'],
])('explains %s', async (_, options, summary, fix) => {
  const finding = await setUp((await modelServer(options)).origin).finding();
  expect(finding).toMatchObject({ state: 'failed', summary: has(summary), fix: has(fix) });
});

it('tells a company’s certificate from a port without TLS, and from a stopped server', async () => {
  const [selfSigned, plain] = [await startSelfSignedServer(), await modelServer()];
  onTestFinished(selfSigned.close);
  expect(await setUp(selfSigned.origin).finding()).toMatchObject({
    summary: has('self-signed certificate'),
    fix: has('http.systemCertificates'),
  });
  expect((await setUp(plain.origin.replace('http', 'https')).finding()).fix).toContain('does not speak TLS');
  await plain.close();
  expect((await setUp(plain.origin).finding()).fix).toContain('Start the server');
});

it('fails a model that Ollama lacks, and only remarks on it elsewhere', async () => {
  const { origin } = await modelServer();
  const summary = has('Not among them: absent.');
  const withAbsent = (provider: string) => setUp(origin, { provider, model: 'absent' }).finding();
  expect(await withAbsent('ollama')).toMatchObject({ state: 'failed', summary });
  expect(await withAbsent('openai-compatible')).toMatchObject({ state: 'passed', summary });
});

it('contacts no server that waits for a key, and fails only one that is in use', async () => {
  const transport = vi.fn(() => Promise.reject(new Error('Nothing may be sent.')));
  setTransport(transport);
  onTestFinished(() => setTransport(undefined));
  const rig = setUp('not an address');
  Object.assign(rig.settings, { showDefaultProfiles: true });
  expect(await rig.all({ model: 'opus-5.5' })).toMatchObject({
    'Chat’s profile': { state: 'passed' },
    'Profile test': { state: 'failed', summary: has('must start with http') },
    'api.anthropic.com': { state: 'failed', action: { label: 'Set key' } },
    'api.openai.com': { state: 'inapplicable' },
  });
  expect((await rig.all({ model: 'gone' }))['Chat’s profile']).toMatchObject({ fix: has('Choose another') });
  expect([transport.mock.calls, rig.prompts]).toEqual([[], []]);
});
