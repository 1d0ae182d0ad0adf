import { Readable } from 'node:stream';
import { zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { type PythonIndexOptions, startPythonIndex } from '../../../../e2e/servers/python-index';
import { publish, SAMPLE_RELEASES } from '../../../../e2e/servers/python-wheels';
import { PYODIDE } from './distribution';
import { plan } from './plan';

const GREETER = '/files/tiny_greeter-1.0.0-py3-none-any.whl';

async function setUp(options: PythonIndexOptions = {}, distribution = PYODIDE) {
  const index = await startPythonIndex({ ...options, releases: [...SAMPLE_RELEASES, ...(options.releases ?? [])] });
  onTestFinished(index.close);
  const get = (pins, installed = [], signal?) => plan(pins, index, distribution).getWheels(installed, signal);
  return {
    index,
    get,
    refusal: (pins, installed = []) =>
      get(pins, installed).then(
        () => 'It was not refused.',
        ({ message }) => message,
      ),
    downloaded: () => index.requests.map(({ path }) => path).filter((path) => /\.(whl|zip|gz)$/.test(path)),
  };
}

describe.each([
  ['JSON', {}],
  ['HTML', { isHtmlOnly: true }],
  ['HTML without metadata', { isHtmlOnly: true, offersMetadata: false }],
])('an index in %s', (_, form) => {
  test('gives pure wheels, each downloaded once', async () => {
    const { index, downloaded } = await setUp(form);
    const { getWheels } = plan(['Loud.Greeter==2', 'tiny_greeter==1.0.0'], index, PYODIDE);
    const [loud, tiny] = await getWheels([]);
    expect(loud).toMatchObject({ name: 'loud-greeter', fileName: 'loud_greeter-2.0.0-py3-none-any.whl' });
    expect(tiny).toMatchObject({ source: 'index', version: '1.0.0', bytes: publish(SAMPLE_RELEASES[0]).bytes });
    expect(downloaded()).toEqual([`/files/${loud.fileName}`, GREETER]);
    expect(index.requests.filter(({ headers }) => headers.cookie || headers.authorization)).toEqual([]);
  });

  test('names the reason for each refusal, all at once', async () => {
    const releases = [
      { name: 'numpy', version: '1.0', tags: 'cp313-cp313-win_amd64' },
      { name: 'future-only', version: '1.0', requiresPython: '>=3.14' },
      { name: 'past-only', version: '1.0', tags: 'py2-none-any' },
      { name: 'withdrawn', version: '1.0', yanked: true },
      ...['1.9', '1.10', '2.0b1', '1.2', '1.1'].map((version) => ({ name: 'many', version })),
    ];
    const { refusal, downloaded } = await setUp({ ...form, releases });
    const names = ['numpy', 'source-only', 'future-only', 'past-only', 'withdrawn', 'many', 'unknown'];
    const message = await refusal([...names.map((name) => `${name}==1.0`), 'tiny-greeter==0.9.0']);
    expect(message.split('\n')).toEqual([
      'Nothing was installed.',
      'numpy==1.0: It has only native wheels, which cannot run in Pyodide. Pyodide has built numpy==2.2.5.',
      'source-only==1.0: It is published only as source, which would have to be built.',
      'future-only==1.0: Its wheel is not for Python 3.13.2: it needs >=3.14.',
      'past-only==1.0: Its wheel is not for Python 3.13.2.',
      'withdrawn==1.0: Its publisher has yanked it.',
      'many==1.0: The index has no such version. Newest with a pure wheel: 1.10, 1.9, 1.2.',
      expect.stringMatching(/^unknown==1.0: 127.0.0.1:\d+ has no package of this name/),
      'tiny-greeter==0.9.0: Its publisher has yanked it: "It greets <nobody>". Newest with a pure wheel: 1.0.0.',
    ]);
    expect(downloaded()).toEqual([]);
  });

  test('is not believed about a wheel’s bytes', async () => {
    const { refusal } = await setUp(form);
    expect(await refusal(['tiny-greeter==1.0.0', 'bad-hash==1.0.0'])).toMatch(/bad-hash==1.0.0: .*wrong SHA-256/);
  });
});

describe('dependencies', () => {
  test('are listed before any download, as pins where Pyodide has a version that fits', async () => {
    const releases = [{ name: 'report', version: '1', requires: ['pandas>=2', 'attrs<20', 'tiny-greeter<2'] }];
    const { refusal, downloaded } = await setUp({ releases });
    expect((await refusal(['report==1', 'loud-greeter==2.0.0'])).split('\n').slice(1)).toEqual([
      'Dependencies are missing. Add these pins: numpy==2.2.5 pandas==2.3.3 python-dateutil==2.9.0.post0 pytz==2025.2 six==1.17.0',
      'Dependencies are missing. Add an exact pin for each of: attrs<20 tiny-greeter<2,>=1.0',
    ]);
    expect(downloaded()).toEqual([]);
  });

  test('of Pyodide’s packages are known without a request', async () => {
    const { index, refusal } = await setUp();
    const numpy = { name: 'numpy', version: '2.2.5', source: 'pyodide' };
    expect(await refusal(['pandas==2.3.3'], [numpy])).toMatch(/pins: python-dateutil==\S+ pytz==\S+ six==\S+$/);
    expect(index.requests).toEqual([]);
  });

  test('count what is installed, which is neither fetched again nor replaced', async () => {
    const { get, refusal } = await setUp();
    const greeter = (version) => [{ name: 'tiny-greeter', version, source: 'index' }];
    const wheels = await get(['loud-greeter==2.0.0', 'tiny-greeter==1'], greeter('1.0.0'));
    expect(wheels.map(({ name }) => name)).toEqual(['loud-greeter']);
    expect(await refusal(['loud-greeter==2.0.0'], greeter('0.5'))).toContain('needs tiny-greeter>=1.0, not 0.5.');
    expect(await refusal(['tiny-greeter==1.0.0'], greeter('0.5'))).toContain('0.5 is already installed. Reset');
  });

  test.each([
    ['hides them', (response) => response.end('Name: loud-greeter\nVersion: 2.0.0\n')],
    ['is not there', (response) => response.writeHead(403).end()],
  ])('are read from the wheel when the index’s metadata %s', async (_, answer) => {
    const { index, refusal } = await setUp();
    index.overrides.set('/files/loud_greeter-2.0.0-py3-none-any.whl.metadata', answer);
    expect(await refusal(['loud-greeter==2.0.0'])).toMatch(/each of: tiny-greeter>=1.0$/);
  });
});

describe('a mirror of Pyodide', () => {
  test('gives what has the hash in the lock file, whose ranges bind only the index', async () => {
    const requires = ['tiny-greeter>=1', 'libfast>=9', 'dropped-by-pyodide'];
    const wheel = publish({ name: 'fast', version: '1', tags: 'cp313-cp313-pyemscripten_2025_0_wasm32', requires });
    const library = publish({ name: 'libfast', version: '1', bytes: zipSync({ 'libfast.so': new Uint8Array(8) }) });
    const built = [
      { name: 'fast', version: '1', fileName: wheel.fileName, sha256: wheel.sha256, depends: ['libfast'] },
      { name: 'libfast', version: '1', fileName: 'libfast-1.zip', sha256: library.sha256, depends: [] },
    ];
    const { get, refusal } = await setUp(
      { pyodideFiles: { [wheel.fileName]: wheel.bytes, 'libfast-1.zip': library.bytes } },
      { ...PYODIDE, packages: new Map(built.map((each) => [each.name, each])) },
    );
    expect(await get(['fast==1', 'libfast==1'])).toEqual([
      { name: 'fast', version: '1', source: 'pyodide', fileName: wheel.fileName, bytes: wheel.bytes },
      { name: 'libfast', version: '1', source: 'pyodide', fileName: 'libfast-1.zip', bytes: library.bytes },
    ]);
    const old = { name: 'tiny-greeter', version: '0.5', source: 'index' };
    expect(await refusal(['fast==1', 'libfast==1'], [old])).toContain('fast needs tiny-greeter>=1, not 0.5.');
  });

  test('cannot pass off other bytes, and is named when it lacks a file', async () => {
    const { fileName, bytes } = publish({ name: 'six', version: '1.17.0', tags: 'py2.py3-none-any' });
    const { refusal } = await setUp({ pyodideFiles: { [fileName]: bytes } });
    expect(await refusal(['six==1.17.0'])).toContain('wrong SHA-256');
    expect(await refusal(['pytz==2025.2'])).toMatch(/does not have pytz-.*outrigger\.python\.pyodideUrl/);
  });
});

describe('a wheel is refused', () => {
  function declaringGigabyte() {
    const bytes = Buffer.from(zipSync({ 'zeros.bin': new Uint8Array(8) }, { level: 0 }));
    bytes.writeUInt32LE(2 ** 30, bytes.indexOf('PK\x01\x02') + 24);
    return bytes;
  }

  test.each([
    ['that is no archive', { bytes: Buffer.from('<html>Sign in</html>') }, 'not a readable archive'],
    ['of another package', { bytes: publish(SAMPLE_RELEASES[0]).bytes }, 'does not describe itself'],
    ['that writes elsewhere', { files: { 'a/../../os.py': '' } }, 'leads out of'],
    ['that unpacks to too much', { bytes: declaringGigabyte() }, 'can unpack 512 MiB'],
    ['for a later Python', { bytes: publish({ name: 'odd', version: '1', requiresPython: '>=4' }).bytes }, 'needs >=4'],
  ])('%s', async (_, release, reason) => {
    const { refusal } = await setUp({ releases: [{ name: 'odd', version: '1', ...release }] });
    expect(await refusal(['odd==1'])).toContain(reason);
  });

  test('that never ends', { timeout: 60_000 }, async () => {
    const { index, refusal } = await setUp();
    const endless = new Readable({ read: () => void endless.push(Buffer.alloc(2 ** 20)) });
    index.overrides.set(GREETER, (response) => endless.pipe(response));
    expect(await refusal(['tiny-greeter==1.0.0'])).toContain('can download 128 MiB');
  });
});

describe('a faulty index', () => {
  const html = (text) => (response) => response.writeHead(200, { 'content-type': 'text/html' }).end(text);
  const link = (href) => html(`<A HREF='${href}'>${GREETER.slice('/files/'.length)}</A>`);

  test.each([
    ['wants a sign-in', (response) => response.writeHead(401).end(), /401.*no sign-in.*python\.indexUrl/],
    ['hangs up', (response) => response.destroy(), /Cannot download from.*CORS.*python\.indexUrl/],
    ['is some other API', (response) => response.end('{}'), /did not answer as a package index/],
    ['is some other page', html('<p>Welcome</p>'), /lists no files.*python\.indexUrl/],
    ['gives no hash', link(GREETER), /gives no SHA-256/],
    ['links to no web address', link('data:,a#sha256=00'), /not HTTPS/],
  ])('%s', async (_, answer, reason) => {
    const { index, refusal } = await setUp();
    index.overrides.set('/simple/tiny-greeter/', answer);
    expect(await refusal(['tiny-greeter==1.0.0'])).toMatch(reason);
  });

  test('links with a password, which is neither sent nor quoted', async () => {
    const { index, refusal, downloaded } = await setUp();
    index.overrides.set(
      '/simple/tiny-greeter/',
      link(`//me:hunter2@${new URL(index.indexUrl).host}${GREETER}#sha256=00`),
    );
    const message = await refusal(['tiny-greeter==1.0.0']);
    expect(message).toContain('holds a password');
    expect(message).not.toContain('hunter2');
    expect(downloaded()).toEqual([]);
  });

  test('stalls, until Stop ends the download', async () => {
    const { index, get } = await setUp();
    const stop = new AbortController();
    const reason = new Error('Stopped');
    index.overrides.set(GREETER, (response) => response.write('PK', () => stop.abort(reason)));
    await expect(get(['tiny-greeter==1.0.0'], [], stop.signal)).rejects.toBe(reason);
  });
});

test('a link is relative to where a redirect led', async () => {
  const { index } = await setUp();
  index.overrides.set('/old/deep/mirror/tiny-greeter/', (response) =>
    response.writeHead(301, { location: '/simple/tiny-greeter/' }).end(),
  );
  const indexUrl = new URL('/old/deep/mirror', index.indexUrl).href;
  expect(await plan(['tiny-greeter==1.0.0'], { indexUrl, pyodideUrl: '' }, PYODIDE).getWheels([])).toHaveLength(1);
});
