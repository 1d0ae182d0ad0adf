export const PROTOCOL_VERSION = 1;

/** The files of `dist/python/`. The last three are built from `worker/`. */
export type RuntimeFile =
  | 'pyodide.js'
  | 'pyodide.asm.js'
  | 'pyodide.asm.wasm'
  | 'python_stdlib.zip'
  | 'pyodide-lock.json'
  | 'browser-realm.js'
  | 'vm-realm.js'
  | 'child-process.js';

/** What the host asks. The bytes travel beside the JSON, in the order of `files` or `wheels`. */
export type Request =
  | { type: 'start'; lock: string; files: RuntimeFile[] }
  | {
      type: 'run';
      program: { code: string } | { path: string };
      owner: string;
      files: string[];
      limits: { outputBytes: number; artifactsPerRun: number; artifactBytes: number; freeArtifactBytes: number };
    }
  | { type: 'install'; wheels: { fileName: string; source: 'pyodide' | 'index' }[]; unpackedBytes: number };

/** Each answer repeats the version and the id. */
export type Envelope = Request & { version: number; id: number };

/** The worker answers the start, which it gets without being asked, under this id. */
export const START_ID = 0;
