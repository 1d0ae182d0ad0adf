import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { diskStorage } from '../../node/disk-storage';
import { findingsOf } from '../../testing/health';
import { modelHost } from '../../testing/model-host';
import { tempStorage } from '../../testing/temp-storage';
import { pem } from '../web-pages/testing/certificate';
import { Diagnoses } from './diagnoses';
import { Diagnosis } from './diagnosis';
import type { Editor } from './editor';
import { windowChecks } from './window-checks';

function editorWith(changes: Partial<Editor> = {}): Editor {
  const { storage } = tempStorage();
  return {
    description: 'Node host.',
    environment: {},
    hasFolder: true,
    isTrusted: true,
    network: {},
    storages: { workspace: storage, global: storage },
    secrets: modelHost().host.secrets,
    readFile: (path) => readFile(path),
    runCommand: async () => {},
    ...changes,
  };
}
const found = (changes: Partial<Editor>) => findingsOf(windowChecks(editorWith(changes)));

it('tries both kinds of storage, and leaves nothing in them', async () => {
  const { root, storage } = tempStorage();
  const { host, secrets } = modelHost();
  expect(await found({ storages: { workspace: storage, global: storage }, secrets: host.secrets })).toMatchObject({
    Storage: { state: 'passed' },
    'Secret storage': { state: 'passed' },
  });
  expect([await readdir(root), secrets.size]).toEqual([[], 0]);
});

it('fails a folder that cannot be written, a keychain that forgets, and Restricted Mode', async () => {
  const { root, storage } = tempStorage();
  await writeFile(join(root, 'file'), '');
  const editor = editorWith({
    isTrusted: false,
    storages: { workspace: storage, global: diskStorage(join(root, 'file')) },
    secrets: { ...modelHost().host.secrets, get: async () => undefined },
  });
  const results = await new Diagnosis({ clean: String, onChange() {} }).run([async () => windowChecks(editor)]);
  expect(results.filter(({ state }) => state === 'failed')).toMatchObject([
    { name: 'Workspace trust', action: 'Manage trust' },
    { name: 'Storage', summary: expect.stringContaining('ENOTDIR'), fix: expect.stringContaining('disk space') },
    { name: 'Secret storage', fix: expect.stringContaining('keychain') },
  ]);
});

it('runs a feature’s checks beside its own, and shows no stored key, whichever check repeats it', async () => {
  const editor = editorWith();
  await editor.secrets.store('any', JSON.stringify({ key: 'plain-planted-words' }));
  const run = () => Promise.reject(new Error('Not plain-planted-words.'));
  const notify = vi.fn();
  const diagnoses = new Diagnoses(
    {
      chats: { get: () => Promise.reject(new Error('The chat is unreadable.')) } as never,
      features: () => [{}, { healthChecks: async () => [{ section: 'Models', name: 'Echo', run }] }],
    },
    () => editor,
  );
  const ended = await diagnoses.run({ chatId: 'chat', run: 1 }, { notify } as never);
  expect(ended.report).toMatch(/\[Passed\] Host[^]*\[Failed\] Echo\n {4}Not \[hidden\]\./);
  expect(JSON.stringify([ended, notify.mock.calls])).not.toContain('planted');
});

const proxy = 'http://ada:hunter22@proxy.test:3128';

it.each([
  [{}, {}, 'inapplicable', 'Neither'],
  [{ proxy }, { HTTPS_PROXY: 'http://other.test' }, 'passed', 'http.proxy names http://proxy.test:3128.'],
  [{ proxy: '' }, { HTTPS_PROXY: proxy }, 'passed', 'HTTPS_PROXY names'],
  [{ proxy: 'ada:hunter22@proxy.test:3128' }, {}, 'failed', 'not a proxy’s address'],
  [{ proxy, proxySupport: 'off' }, {}, 'failed', 'Turn http.proxySupport on'],
  [{ proxy, fetchAdditionalSupport: false }, {}, 'failed', 'Turn http.fetchAdditionalSupport on'],
  [{ proxy }, undefined, 'inapplicable', 'The browser'],
])('judges the proxy of %j and %j without its password', async (network, environment, state, words) => {
  const finding = (await found({ network, environment }))['Proxy']!;
  expect(finding.state).toBe(state);
  expect(JSON.stringify(finding)).toContain(words);
  expect(JSON.stringify(finding)).not.toMatch(/ada|hunter22/);
});

it('says which certificates count, and fails a file that cannot serve', async () => {
  const { root } = tempStorage();
  await writeFile(join(root, 'good'), pem);
  await writeFile(join(root, 'bad'), 'binary');
  async function judged(name: string, systemCertificates = false, more = {}) {
    const environment = { NODE_EXTRA_CA_CERTS: join(root, name), ...more };
    const { state, summary } = (await found({ environment, network: { systemCertificates } }))['Certificates']!;
    return `${state}: ${summary}`;
  }
  expect(await judged('good')).toMatch(/^passed: .*good are trusted/);
  expect(await judged('good', true)).toMatch(/^passed: .*only while http.systemCertificates is off/);
  expect(await judged('bad')).toMatch(/^failed: .*no PEM certificate/);
  expect(await judged('absent')).toMatch(/^failed: .*cannot be read/);
  expect(await judged('good', true, { NODE_TLS_REJECT_UNAUTHORIZED: '0' })).toMatch(/^failed: .*read your keys/);
});
