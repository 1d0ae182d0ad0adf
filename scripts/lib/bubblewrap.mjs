import { SetupError } from './errors.mjs';
import { findProgram } from './programs.mjs';
import { installSystemPackage } from './system-packages.mjs';

/** The sandbox's tests are skipped without it, so failing to get it is no error. */
export function tryToInstallBubblewrap() {
  if (process.platform !== 'linux' || findProgram('bwrap')) return;
  try {
    installSystemPackage('bubblewrap');
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.log(error.message);
  }
  if (findProgram('bwrap')) return;
  console.log('The tests of the sandbox need bubblewrap (on Debian: sudo apt-get install bubblewrap).');
}
