import type { Lockfile, loadPyodide as LoadPyodide, PyodideAPI } from 'pyodide';
import { messageOf } from '../../../../../shared/errors';
import type { Request } from '../protocol';
import type { Done } from '../reports';
import type { Outbox } from './outbox';
import { pause } from './shell';

declare const loadPyodide: typeof LoadPyodide;

export interface Python {
  run(request: Request, payload: Uint8Array[]): Done;
  install(request: Request, payload: Uint8Array[]): Promise<Done>;
}

/** Not public. `loadPackage` calls the first once it has downloaded and unpacked a package. */
type WithLoader = PyodideAPI & {
  _api: { loadDynlib(path: string): Promise<void> };
  _module: { LDSO: { loadedLibsByName: Record<string, { exports: unknown }> } };
};

const SOURCES = import.meta.glob<string>('./lib/**/*.py', { query: '?raw', import: 'default', eager: true });
const OUR_FOLDER = '/lib/outrigger';

function connectStreams(pyodide: PyodideAPI, outbox: () => Outbox): void {
  const writer = (stream: 'stdout' | 'stderr') => ({
    write(bytes: Uint8Array) {
      outbox().write(stream, bytes);
      return bytes.length;
    },
  });
  pyodide.setStdin({ stdin: () => null });
  pyodide.setStdout(writer('stdout'));
  pyodide.setStderr(writer('stderr'));
  // No timer fires while Python runs, but it keeps looking here for a signal. That sends the last lines of a flood.
  const signals = Object.defineProperty({}, 0, { get: () => (outbox().flushIfDue(), 0), set() {} });
  pyodide.setInterruptBuffer(signals as Int32Array);
}

/** The exact package that Pyodide has for each module. */
function pinsByModule({ packages }: Lockfile): Record<string, string> {
  return Object.fromEntries(
    Object.values(packages).flatMap(({ name, version, imports }) =>
      imports.map((module) => [module, `${name}==${version}`]),
    ),
  );
}

/** Emscripten keeps a library that failed to load, and would take it for loaded on the next try. */
function forgetFailedLibraries(pyodide: WithLoader): void {
  const libraries = pyodide._module.LDSO.loadedLibsByName;
  for (const [name, { exports }] of Object.entries(libraries)) if (exports === 'loading') delete libraries[name];
}

export async function startPython(lock: Lockfile, outbox: () => Outbox): Promise<Python> {
  const pyodide = (await loadPyodide({
    indexURL: '/',
    lockFileContents: { ...lock, packages: {} },
    jsglobals: Object.create(null),
    env: { MPLBACKEND: 'Agg', PYTHONDONTWRITEBYTECODE: '1' },
  })) as WithLoader;
  connectStreams(pyodide, outbox);
  for (const [source, text] of Object.entries(SOURCES)) {
    const path = source.replace('./lib', OUR_FOLDER);
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    pyodide.FS.writeFile(path, text);
  }
  pyodide.registerJsModule('_outrigger_host', {
    pins: JSON.stringify(pinsByModule(lock)),
    report: (asciiJson: Uint8Array) => outbox().add(asciiJson),
    pause(seconds: number) {
      outbox().flush();
      pause(seconds * 1000);
    },
  });
  pyodide.runPython(`import sys; sys.path.append('${OUR_FOLDER}')`);
  const { run } = pyodide.pyimport('_outrigger.runner');
  const installer = pyodide.pyimport('_outrigger.installer');

  return {
    run: (request, payload) => JSON.parse(run(JSON.stringify(request), payload)),
    async install(request, payload) {
      const { libraries = [], error }: { libraries?: string[]; error?: string } = JSON.parse(
        installer.unpack(JSON.stringify(request), payload),
      );
      try {
        if (error) throw new Error(error);
        for (const path of libraries) await pyodide._api.loadDynlib(path);
        installer.commit();
        return { type: 'done' };
      } catch (failure) {
        installer.roll_back();
        forgetFailedLibraries(pyodide);
        return { type: 'done', error: { message: messageOf(failure).slice(0, 2000) } };
      }
    },
  };
}
