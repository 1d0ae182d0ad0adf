import { type Envelope, PROTOCOL_VERSION, type RuntimeFile, START_ID } from './protocol';

export interface WorkerListener {
  onMessage(text: unknown): void;
  onExit(reason: string): void;
}

export interface WorkerPort {
  send(text: string, payload: Uint8Array[]): void;
  terminate(): void;
}

/** Resolves once the worker has been told to start. It reports when Pyodide has loaded. */
export type StartWorker = (listener: WorkerListener) => Promise<WorkerPort>;

export type ReadRuntimeFile = (name: RuntimeFile) => Promise<Uint8Array>;

/** A worker can read nothing, so it is handed its script and, in its first message, the rest of Pyodide. */
export async function readRuntime(
  read: ReadRuntimeFile,
  realm: RuntimeFile,
): Promise<{ script: string; start: Parameters<WorkerPort['send']> }> {
  const readText = async (name: RuntimeFile) => new TextDecoder().decode(await read(name));
  const files: RuntimeFile[] = ['pyodide.asm.wasm', 'python_stdlib.zip'];
  const [scripts, lock, payload] = await Promise.all([
    // The realm comes first: Pyodide looks at its surroundings as it is evaluated.
    Promise.all([realm, 'pyodide.js' as const, 'pyodide.asm.js' as const].map(readText)),
    readText('pyodide-lock.json'),
    Promise.all(files.map(read)),
  ]);
  const start: Envelope = { version: PROTOCOL_VERSION, id: START_ID, type: 'start', lock, files };
  return { script: ['"use strict"', ...scripts].join('\n;\n'), start: [JSON.stringify(start), payload] };
}
