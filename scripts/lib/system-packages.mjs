import { SetupError } from './errors.mjs';
import { findProgram, run } from './programs.mjs';

/**
 * Installs a package with apt or dnf. Does nothing without one of them, or without root.
 * @param {string} name
 */
export function installSystemPackage(name) {
  const manager = findProgram('apt-get', 'dnf');
  if (!manager || !isRoot()) return;

  console.log(`Installing the system package "${name}" with ${manager}`);
  if (manager.endsWith('apt-get')) run(manager, ['update']);
  run(manager, ['install', '-y', name], { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

/**
 * For a package that is optional: prints why it could not be installed.
 * @param {string} name
 */
export function tryToInstallSystemPackage(name) {
  try {
    installSystemPackage(name);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.log(error.message);
  }
}

export function isRoot() {
  return process.getuid?.() === 0;
}
