import type { Interpreter, RunRequest } from '../../interpreter';
import type { ReadRuntimeFile } from '../worker-port';
import { readRuntimeFile } from '../../testing/interpreter';

export const bytesOf = (text: string) => new TextEncoder().encode(text);

export const staged = (files: Record<string, string>) =>
  Object.entries(files).map(([path, text]) => ({ path, bytes: bytesOf(text) }));

export function runner(python: Interpreter) {
  return (code: string, more: Partial<RunRequest> = {}, options?: Parameters<Interpreter['run']>[1]) =>
    python.run({ program: { code }, owner: 'chat', files: [], timeoutSeconds: 100, ...more }, options);
}

/** The runtime as if code had found a way to its realm's global object, which it then gets with `GET_REALM`. */
export const readExposedRuntime: ReadRuntimeFile = async (name) =>
  name === 'pyodide.asm.js'
    ? Buffer.concat([await readRuntimeFile(name), bytesOf(';Object.realm = globalThis;')])
    : readRuntimeFile(name);

export const GET_REALM = 'import pyodide_js\nrealm = pyodide_js._api.constructor.realm\n';

/** Python that tries each way out, and emits those that did not raise an error. `origin` is the test's own server. */
export function waysOut(origin: string): string {
  const { hostname, port } = new URL(origin);
  return `${GET_REALM}
import js, os, socket, subprocess, urllib.request
from browser_python import emit
from pyodide.code import run_js
def system(): assert os.system('exit 0') == 0
ways = {
    'js': lambda: js.Object,
    'run_js': lambda: run_js('1'),
    'Function': lambda: realm.Function('return 1'),
    'constructor': lambda: realm.readbuffer.constructor('return 1'),
    'async constructor': lambda: pyodide_js.runPythonAsync.constructor('return 1'),
    'global constructor': lambda: realm.constructor.constructor('return 1'),
    'eval': lambda: realm.eval('1'),
    'system': system,
    'subprocess': lambda: subprocess.run(['true']),
    'socket': lambda: socket.create_connection(('${hostname}', ${port})),
    'urllib': lambda: urllib.request.urlopen('${origin}/urllib'),
    'a way that works': lambda: realm.JSON.stringify(1),
}
for name in '''process require Buffer fetch XMLHttpRequest WebSocket WebTransport EventSource importScripts Worker
        indexedDB caches navigator location BroadcastChannel FontFace fonts postMessage setInterval'''.split():
    ways[name] = lambda name=name: getattr(realm, name)
for name, way in ways.items():
    try: way()
    except Exception: continue
    emit(name)
`;
}
