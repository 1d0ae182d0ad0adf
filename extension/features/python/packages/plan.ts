import type { Distribution } from './distribution';
import type { InstallPlan, PackageSources } from './index';
import { Installation, type Wanted } from './installation';
import { builtFor, parsePins } from './pins';
import { Server } from './server';

const USUAL_INDEX = 'https://pypi.org/simple/';

export function plan(
  pins: string[],
  { indexUrl, pyodideUrl }: PackageSources,
  distribution: Distribution,
): InstallPlan {
  const usualPyodide = `https://cdn.jsdelivr.net/pyodide/v${distribution.version}/full/`;
  const wanted = parsePins(pins, distribution).map((pin): Wanted => {
    const built = builtFor(pin, distribution);
    return built
      ? { ...pin, source: 'pyodide', built, server: new Server('pyodideUrl', pyodideUrl, usualPyodide) }
      : { ...pin, source: 'index', server: new Server('indexUrl', indexUrl, USUAL_INDEX) };
  });
  return {
    packages: wanted.map(({ name, version, server }) => ({ name, version, from: server.base.host })),
    getWheels: (installed, signal = new AbortController().signal) =>
      new Installation(wanted, installed, distribution, signal).getWheels(),
  };
}
