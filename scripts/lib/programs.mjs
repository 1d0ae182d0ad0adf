import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { SetupError } from './errors.mjs';
import { root } from './paths.mjs';

/**
 * The path of the first of these programs that is on PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffixes = process.platform === 'win32' ? ['.exe', '.cmd', '.bat'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => suffixes.map((suffix) => join(folder, name + suffix))))
    .find(isExecutable);
}

/** @param {string} path */
export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Runs a program in the repository's root, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const settings = { cwd: root, stdio: 'inherit', ...options };
  // Windows runs batch files only through its shell.
  const result = /\.(cmd|bat)$/i.test(program)
    ? spawnSync([program, ...args].map((word) => `"${word}"`).join(' '), { ...settings, shell: true })
    : spawnSync(program, args, settings);
  if (result.status === 0) return;
  const cause = result.error?.message ?? result.signal ?? `exit code ${result.status}`;
  const output = `${result.stdout ?? ''}${result.stderr ?? ''}`;
  throw new SetupError(`${output}"${[basename(program), ...args].join(' ')}" failed (${cause}).`);
}

/** @param {...string} args */
export function runNpm(...args) {
  const npm = findProgram('npm');
  if (!npm) throw new SetupError('npm is not on PATH. It comes with Node.js: https://nodejs.org');
  run(npm, args);
}
