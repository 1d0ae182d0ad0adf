import type { PythonPackagesCardData } from '../../../../shared/python';
import type { InstalledPackage, Wheel } from '../interpreter';

/** The settings `outrigger.python.indexUrl` and `outrigger.python.pyodideUrl`. Empty means the default. */
export interface PackageSources {
  indexUrl: string;
  pyodideUrl: string;
}

export interface InstallPlan {
  packages: PythonPackagesCardData['packages'];
  /** Leaves out what is installed already. Throws with every reason at once, such as the missing dependencies. */
  getWheels(installed: InstalledPackage[], signal?: AbortSignal): Promise<Wheel[]>;
}

/** Contacts nothing, so it can run before approval. Throws for anything but exact `name==version` pins. */
export async function planInstall(pins: string[], sources: PackageSources): Promise<InstallPlan> {
  const [{ plan }, { PYODIDE }] = await Promise.all([import('./plan'), import('./distribution')]);
  return plan(pins, sources, PYODIDE);
}

/** The packages that Pyodide has built, each in its one version. */
export async function builtPackages(): Promise<{ name: string; version: string }[]> {
  const { PYODIDE } = await import('./distribution');
  return Array.from(PYODIDE.packages.values(), ({ name, version }) => ({ name, version }));
}
