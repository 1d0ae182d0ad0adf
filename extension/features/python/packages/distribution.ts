import manifest from 'pyodide/package.json';
import lock from 'pyodide/pyodide-lock.json';
import { normalizeName, type Pin } from './names';

export interface BuiltPackage extends Pin {
  fileName: string;
  sha256: string;
  /** Normalized names. */
  depends: string[];
}

/** What one release of Pyodide has built. */
export interface Distribution {
  version: string;
  pythonVersion: string;
  emscriptenVersion: string;
  /** By normalized name. */
  packages: Map<string, BuiltPackage>;
}

const packages = Object.values(lock.packages)
  // The archives are the test suites that Pyodide splits off its wheels.
  .filter(({ file_name }) => !file_name.endsWith('.tar'))
  .map(({ name, version, file_name, sha256, depends }): BuiltPackage => {
    return { name: normalizeName(name), version, fileName: file_name, sha256, depends: depends.map(normalizeName) };
  });

export const PYODIDE: Distribution = {
  version: manifest.version,
  pythonVersion: lock.info.python,
  emscriptenVersion: lock.info.platform.split('_').slice(1).join('.'),
  packages: new Map(packages.map((each) => [each.name, each])),
};
