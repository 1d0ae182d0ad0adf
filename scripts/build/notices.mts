import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices)([.-](?![cm]?[jt]s|d\.|json).*)?$/i;
const GRAMMAR = /\/@shikijs\/langs\/dist\/([\w-]+)\.mjs$/;

/** Licences whose terms are met by passing on their text, and for the MPL by saying where the source is. */
const ACCEPTED = /^(MIT|ISC|0BSD|BSD-[23]-Clause|Apache-2\.0|Unlicense|MPL-2\.0|CC-BY-4\.0)$/;

interface Extra {
  /** Other packages that its own build has inlined. */
  inlines?: string[];
  note?: string;
  /** In `licences/`. */
  texts?: string[];
}

/** What a package holds that neither its files nor the bundler tell. */
const EXTRAS: Record<string, Extra> = {
  '@huggingface/transformers': { inlines: ['@huggingface/jinja', '@huggingface/tokenizers'] },
  '@shikijs/langs': { texts: ['grammars.txt'] },
  '@shikijs/themes': { texts: ['themes.txt'] },
  'onnxruntime-web': { note: 'Its WebAssembly runtimes are included as published.', texts: ['onnxruntime.txt'] },
  pyodide: {
    note: [
      'Included as published, in dist/python/. Its source is at https://github.com/pyodide/pyodide, under the tag of this version.',
      'Its WebAssembly and standard library hold:',
      '- CPython, with expat, libffi, libmpdec and zlib, and bzip2, whose terms follow',
      '- hiwire (MPL-2.0): https://github.com/pyodide/hiwire',
      '- Emscripten (MIT), copyright the Emscripten authors, with musl (MIT), copyright Rich Felker and others',
      '- the LLVM runtime libraries (Apache-2.0 with LLVM exceptions)',
      '- mimalloc (MIT), copyright Microsoft Corporation and Daan Leijen',
      '- HACL* (MIT), copyright INRIA, CMU, Microsoft Corporation and the HACL* contributors',
    ].join('\n'),
    texts: ['MPL-2.0.txt', 'cpython.txt', 'bzip2.txt', 'MIT.txt', 'Apache-2.0.txt'],
  },
};

interface Manifest {
  name: string;
  version: string;
  license?: string;
  licenses?: { type: string }[];
  author?: string | { name: string };
  repository?: string | { url: string };
}

const read = (...path: string[]): string =>
  readFileSync(join(...path), 'utf8')
    .replaceAll('\r', '')
    .trimEnd();
const keptText = (name: string): string => read(import.meta.dirname, 'licences', name);

/** The notices for the packages that these files belong to. Throws when one may not be shipped, or has no text. */
export function noticesFor(bundledFiles: Iterable<string>): string {
  const files = [...bundledFiles].map((file) => file.replace(/^\0|\?.*$/g, '').replaceAll('\\', '/'));
  checkGrammars(files);
  const packages = new Map<string, Set<string>>();
  for (const file of files) {
    const root = PACKAGE_FOLDER.exec(file)?.[0];
    if (!root) continue;
    const folders = packages.get(root) ?? new Set([root]);
    packages.set(root, folders);
    // Code that a package has vendored keeps its licence beside it, or beside its source.
    for (let folder = dirname(file); folder.length > root.length; folder = dirname(folder)) {
      folders.add(folder).add(`${root}/src${folder.slice(root.length)}`);
    }
  }
  const entries = [...packages].flatMap(([root, folders]) => entriesOf(root, [...folders].filter(existsSync).sort()));
  const opening = 'Third-party notices\n\nOutrigger includes the software below, each under its own licence.';
  return `${[opening, ...[...new Set(entries)].sort()].join(`\n\n${'='.repeat(100)}\n`)}\n`;
}

function entriesOf(root: string, folders: string[]): string[] {
  const manifest = JSON.parse(read(root, 'package.json')) as Manifest;
  const { name, version, author, repository } = manifest;
  const { inlines = [], note, texts = [] } = EXTRAS[name] ?? {};
  const licence = acceptedLicenceOf(manifest);
  const own = folders.flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
      .map((entry) => join(folder, entry.name))
      .sort()
      .map((file) => `--- ${relative(root, file).replaceAll('\\', '/')}\n\n${read(file)}`),
  );
  const all = [...own, ...texts.map((text) => `--- ${text}\n\n${keptText(text)}`)];
  const heading = [
    `${name} ${version} (${licence})`,
    author && `By ${typeof author === 'string' ? author : author.name}`,
    repository && `Source: ${typeof repository === 'string' ? repository : repository.url}`,
    note,
  ];
  return [
    [heading.filter(Boolean).join('\n'), ...(all.length > 0 ? all : [standardText(name, licence)])].join('\n\n'),
    ...inlines.map((other) => root.slice(0, -name.length) + other).flatMap((other) => entriesOf(other, [other])),
  ];
}

function acceptedLicenceOf({ name, license, licenses }: Manifest): string {
  const licence = license ?? licenses?.map(({ type }) => type).join(' OR ');
  if (
    licence
      ?.replace(/[()]/g, '')
      .split(/ (?:AND|OR) /)
      .every((each) => ACCEPTED.test(each))
  )
    return licence;
  throw new Error(`${name} is bundled, and its licence (${licence ?? 'none'}) is not among those in notices.mts.`);
}

function standardText(name: string, licence: string): string {
  const file = `${licence}.txt`;
  if (existsSync(join(import.meta.dirname, 'licences', file))) {
    return `The package has no licence file. This is the text of the licence that it names.\n\n${keptText(file)}`;
  }
  throw new Error(`${name} is bundled and has no licence file. Add ${file} to scripts/build/licences/.`);
}

/** Shiki's own licence does not cover its grammars, and some of them are under the GPL. */
function checkGrammars(files: string[]): void {
  const known = new Set(keptText('grammars.txt').match(/[\w-]+(?=\.json)/g));
  const unknown = files.flatMap((file) => GRAMMAR.exec(file)?.[1] ?? []).find((name) => !known.has(name));
  if (unknown)
    throw new Error(`The grammar ${unknown} is bundled. Add its notice to scripts/build/licences/grammars.txt.`);
}
