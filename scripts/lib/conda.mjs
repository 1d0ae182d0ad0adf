import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from './errors.mjs';
import { cacheDir } from './paths.mjs';
import { findProgram, run } from './programs.mjs';

/**
 * @param {{ name: string, version: string }} program
 * @returns {string} Where it is, or would be, installed.
 */
export function condaPrefix({ name, version }) {
  return join(cacheDir, `${name}-${version}`);
}

/**
 * Installs a program from conda-forge into the per-user cache, unless it is there.
 * @param {{ name: string, version: string, build?: string, executable?: string, homepage: string }} program
 *   `name` is the package, and by default its executable; `build` narrows the build string, such as `cpu*`.
 * @returns {string} The folder that holds `bin/EXECUTABLE`.
 */
export function ensureCondaPackage({ name, version, build, executable = name, homepage }) {
  const prefix = condaPrefix({ name, version });
  if (existsSync(join(prefix, 'bin', executable))) return prefix;

  const installer = findProgram('micromamba', 'mamba', 'conda');
  if (!installer) {
    throw new SetupError(
      [
        `${name} is needed, and is not on PATH. Install one of these, then run this again:`,
        `  - ${name} ${version} or newer: ${homepage}`,
        `  - micromamba, which will fetch ${name} from conda-forge: https://mamba.readthedocs.io`,
      ].join('\n'),
    );
  }

  console.log(`Installing ${name} ${version} from conda-forge into ${prefix}`);
  const spec = [name, version, build].filter(Boolean).join('=');
  // An interrupted install leaves a folder that the installers refuse to reuse.
  rmSync(prefix, { recursive: true, force: true });
  run(installer, ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', spec]);
  return prefix;
}
