import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.mjs';
import { runNpm } from './programs.mjs';

export function ensureDependencies() {
  if (matchesLockFile(root)) return;
  console.log('Installing the npm packages in package-lock.json');
  runNpm('ci', '--include=dev', '--no-audit', '--no-fund');
}

/**
 * Compares versions, because a checkout changes the files' dates.
 * @param {string} folder
 * @returns {boolean}
 */
export function matchesLockFile(folder) {
  const record = join(folder, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = readPackages(record);
  return Object.entries(readPackages(join(folder, 'package-lock.json'))).every(([path, wanted]) => {
    if (path === '') return true;
    // Optional packages are mostly other platforms' binaries.
    return path in installed ? installed[path].version === wanted.version : Boolean(wanted.optional);
  });
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function readPackages(lockFile) {
  return JSON.parse(readFileSync(lockFile, 'utf8')).packages;
}
