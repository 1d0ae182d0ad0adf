import { findProgram } from './programs.mjs';
import { tryToInstallSystemPackage } from './system-packages.mjs';

/** The sandbox's tests are skipped without it, so failing to get it is no error. */
export function tryToInstallBubblewrap() {
  if (process.platform !== 'linux' || findProgram('bwrap')) return;
  tryToInstallSystemPackage('bubblewrap');
  if (findProgram('bwrap')) return;
  console.log('The tests of the sandbox need bubblewrap (on Debian: sudo apt-get install bubblewrap).');
}
