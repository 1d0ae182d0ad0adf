import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SECRET_MARKS } from '../../core/workspace/secrets';
import { MAX_EDIT_BYTES } from '../../core/workspace/text-file';
import { BEYOND_ASCII, type Needles } from './needles';
import { escape } from './patterns';
import type { Sieve } from './sieve';

/** It leaves binary files out of this list. Its reading of ignore files only spares it work. */
const OPTIONS = [
  '--no-config',
  '--files-without-match',
  '--null',
  '--no-messages',
  '--encoding=none',
  '--no-mmap',
  '--hidden',
  '--glob=!.git',
  '--no-require-git',
  '--no-ignore-parent',
  '--no-ignore-global',
  `--max-filesize=${MAX_EDIT_BYTES}`,
];

/** The editor's own copy, below `vscode.env.appRoot`. One on the PATH could be anybody's. */
export function findRipgrep(appRoot: string): string | undefined {
  const name = process.platform === 'win32' ? 'rg.exe' : 'rg';
  const folders = ['ripgrep/bin', `ripgrep-universal/bin/${process.platform}-${process.arch}`];
  return ['node_modules', 'node_modules.asar.unpacked']
    .flatMap((modules) => folders.map((folder) => join(appRoot, modules, '@vscode', folder, name)))
    .find((path) => existsSync(path));
}

export function ripgrepSieve(program: string | undefined): Sieve {
  return async (folderUri, needles, signal, onRuledOut) => {
    if (!program || !folderUri.startsWith('file:')) return;
    try {
      const child = spawn(program, [...OPTIONS, `--regexp=${expressionOf(needles)}`, '--', '.'], {
        cwd: fileURLToPath(folderUri),
        stdio: ['ignore', 'pipe', 'ignore'],
        windowsHide: true,
        signal,
      });
      child.on('error', () => {});
      let rest = '';
      for await (const text of child.stdout.setEncoding('utf8')) {
        const paths = (rest + (sep === '/' ? text : text.replaceAll(sep, '/'))).split('\0');
        rest = paths.pop()!;
        onRuledOut(paths.map((path) => path.slice('./'.length)));
      }
    } catch {
      // The files that it has not named are read instead.
    }
  };
}

function expressionOf({ texts, ignoresCase }: Needles): string {
  const sources = texts.map((text) => (text === BEYOND_ASCII ? '(?-u:[\\x80-\\xFF])' : escape(text)));
  return [`(?${ignoresCase ? 'i' : ''}:${sources.join('|')})`, ...SECRET_MARKS.map(escape)].join('|');
}
