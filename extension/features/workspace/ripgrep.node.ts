import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { escapeRegExp } from '../../../shared/literal-text';
import { SECRET_MARKS } from '../../core/workspace/secrets';
import { MAX_EDIT_BYTES } from '../../core/workspace/text-file';
import { BEYOND_ASCII, type Needles } from './needles';
import type { IsRuledOut, Sieve, SiftedFolder } from './sieve';

/** It gets the folders that our walk has entered, so its own reading of ignore files plays no part. */
const OPTIONS = [
  '--no-config',
  '--no-ignore',
  '--hidden',
  '--max-depth=1',
  '--no-messages',
  '--encoding=none',
  '--no-mmap',
  '--max-count=1',
  '--null',
  `--max-filesize=${MAX_EDIT_BYTES}`,
];
const TIME_LIMIT_MS = 5000;

/** The editor's own copy, below `vscode.env.appRoot`. One on the PATH could be anybody's. */
export function findRipgrep(appRoot: string): string | undefined {
  const name = process.platform === 'win32' ? 'rg.exe' : 'rg';
  const folders = ['ripgrep/bin', `ripgrep-universal/bin/${process.platform}-${process.arch}`];
  return ['node_modules', 'node_modules.asar.unpacked']
    .flatMap((modules) => folders.map((folder) => join(appRoot, modules, '@vscode', folder, name)))
    .find((path) => existsSync(path));
}

/**
 * Naming the few files that match takes ripgrep half the time of naming all others. But its silence rules a file out
 * only if it has searched them all, and has told which are binary.
 */
export function ripgrepSieve(program: string | undefined): Sieve | undefined {
  if (!program) return undefined;
  let tellsOfBinaries: Promise<boolean> | undefined;
  return {
    // Well within what each system allows a command line.
    capacity: process.platform === 'win32' ? 20_000 : 100_000,
    async sift(folders, needles, signal) {
      try {
        const byPath = new Map(folders.map((folder) => [resolve(fileURLToPath(folder.uri)), folder]));
        const query = [`--regexp=${expressionOf(needles)}`, '--', ...byPath.keys()];
        if (await (tellsOfBinaries ??= callsItselfBinary(program))) {
          const { paths, searched } = await matchingOrBinary(program, query, signal);
          if (searched === folders.reduce((sum, { files }) => sum + files, 0)) {
            const isNamed = finderOf(paths, byPath);
            return (folder, name) => !isNamed(folder, name);
          }
        }
        return finderOf((await run(program, ['--files-without-match', ...query], signal)).paths, byPath);
      } catch {
        return () => false;
      }
    },
  };
}

/** Only its log names binary files, and no version promises that, so it is tried on its own program first. */
async function callsItselfBinary(program: string): Promise<boolean> {
  const found = await matchingOrBinary(program, ['--regexp=no such text', '--', dirname(program)]).catch(() => {});
  return found?.paths.includes(program) ?? false;
}

async function matchingOrBinary(program: string, query: string[], signal?: AbortSignal) {
  const { paths, rest, log } = await run(program, ['--files-with-matches', '--stats', '--debug', ...query], signal);
  const binaries = [...log.matchAll(/^rg: DEBUG\|.*?: ignoring (.*): found binary data at offset \d+\r?$/gm)];
  // A name with a line break in it cannot be read from the log.
  const isWhole = binaries.length === log.split(': found binary data at offset ').length - 1;
  return {
    paths: [...paths, ...binaries.map(([, path]) => path!)],
    searched: isWhole ? Number(/^(\d+) files searched\r?$/m.exec(rest)?.[1]) : undefined,
  };
}

async function run(program: string, args: string[], signal?: AbortSignal) {
  const child = spawn(program, [...OPTIONS, ...args], {
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
    signal: AbortSignal.any([AbortSignal.timeout(TIME_LIMIT_MS), ...(signal ? [signal] : [])]),
  });
  // Without free file descriptors it fails here, and has no streams.
  await once(child, 'spawn');
  const [output, log] = [collect(child.stdout), collect(child.stderr)];
  await once(child, 'close');
  const paths = output().split('\0');
  return { rest: paths.pop()!, paths, log: log() };
}

/** The log comes in hundreds of pieces, and iterating over the stream would take promises and a decoding for each. */
function collect(stream: Readable): () => string {
  const pieces: Buffer[] = [];
  stream.on('data', (piece: Buffer) => pieces.push(piece)).on('error', () => {});
  return () => {
    if (stream.errored) throw stream.errored;
    return Buffer.concat(pieces).toString();
  };
}

function finderOf(paths: string[], folders: Map<string, SiftedFolder>): IsRuledOut {
  const named = new Map<SiftedFolder, Set<string>>();
  for (const path of paths) {
    const folder = folders.get(dirname(path));
    if (!folder) throw new Error(`ripgrep was not asked about ${path}.`);
    named.set(folder, (named.get(folder) ?? new Set<string>()).add(basename(path)));
  }
  return (folder, name) => named.get(folder)?.has(name) ?? false;
}

function expressionOf({ texts, ignoresCase }: Needles): string {
  const sources = texts.map((text) => (text === BEYOND_ASCII ? '(?-u:[\\x80-\\xFF])' : escapeRegExp(text)));
  return [`(?${ignoresCase ? 'i' : ''}:${sources.join('|')})`, ...SECRET_MARKS.map(escapeRegExp)].join('|');
}
