import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';

/** One file of a release. */
export interface Release {
  name: string;
  version: string;
  /** By default `py3-none-any`. `source` makes it a source archive. */
  tags?: string;
  /** By path. By default one module, named after the package, with `__version__`. */
  files?: Record<string, string>;
  requires?: string[];
  requiresPython?: string;
  yanked?: true | string;
  hasWrongHash?: boolean;
  /** Served in place of the wheel, with their own hash. */
  bytes?: Uint8Array;
}

export interface PublishedFile {
  release: Release;
  /** The normalized name. */
  project: string;
  fileName: string;
  bytes: Uint8Array;
  sha256: string;
  metadata: string | undefined;
}

export const SAMPLE_RELEASES: Release[] = [
  {
    name: 'tiny-greeter',
    version: '1.0.0',
    files: { 'tiny_greeter/__init__.py': 'def greet(name):\n    return f"Hello, {name}!"\n' },
  },
  { name: 'tiny-greeter', version: '0.9.0', yanked: 'It greets <nobody>' },
  {
    name: 'loud-greeter',
    version: '2.0.0',
    requires: ['tiny-greeter>=1.0', 'colorama; os_name == "nt"', 'pytest; extra == "test"'],
    files: {
      'loud_greeter.py': 'from tiny_greeter import greet\n\ndef shout(name):\n    return greet(name).upper()\n',
    },
  },
  { name: 'native-only', version: '1.0.0', tags: 'cp313-cp313-manylinux_2_28_x86_64' },
  { name: 'native-only', version: '1.0.0', tags: 'source' },
  { name: 'source-only', version: '1.0.0', tags: 'source' },
  { name: 'bad-hash', version: '1.0.0', hasWrongHash: true },
];

/** Builds a wheel that pip would install. A source archive is an empty one. */
export function publish(release: Release): PublishedFile {
  const { name, version, tags = 'py3-none-any' } = release;
  const project = name.toLowerCase().replace(/[-_.]+/g, '-');
  const module = project.replaceAll('-', '_');
  const isSource = tags === 'source';
  const metadata = isSource ? undefined : metadataOf(release);
  const bytes = release.bytes ?? (isSource ? gzipSync(new Uint8Array(1024)) : buildWheel(release, module, tags));
  const sha256 = createHash('sha256')
    .update(release.hasWrongHash ? 'other bytes' : bytes)
    .digest('hex');
  const fileName = `${module}-${version}${isSource ? '.tar.gz' : `-${tags}.whl`}`;
  return { release, project, fileName, bytes, sha256, metadata };
}

function metadataOf({ name, version, requires = [], requiresPython }: Release): string {
  return [
    'Metadata-Version: 2.1',
    `Name: ${name}`,
    `Version: ${version}`,
    ...(requiresPython ? [`Requires-Python: ${requiresPython}`] : []),
    ...requires.map((each) => `Requires-Dist: ${each}`),
    '',
    'Requires-Dist: a-line-of-the-description\n',
  ].join('\n');
}

function buildWheel(release: Release, module: string, tags: string): Uint8Array {
  const info = `${module}-${release.version}.dist-info`;
  const files = Object.entries({
    ...(release.files ?? { [`${module}.py`]: `__version__ = "${release.version}"\n` }),
    [`${info}/METADATA`]: metadataOf(release),
    [`${info}/WHEEL`]: `Wheel-Version: 1.0\nRoot-Is-Purelib: ${tags.endsWith('-any')}\nTag: ${tags}\n`,
  });
  const record = files.map(
    ([path, text]) =>
      `${path},sha256=${createHash('sha256').update(text).digest('base64url')},${Buffer.byteLength(text)}\n`,
  );
  files.push([`${info}/RECORD`, `${record.join('')}${info}/RECORD,,\n`]);
  const entries = files.map(([path, text]) => [path, Buffer.from(text)]);
  return zipSync(Object.fromEntries(entries), { mtime: '2020-01-02' });
}
