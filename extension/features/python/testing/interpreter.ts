import { PYTHON_RUNTIME } from '../../../../scripts/build/python-runtime.mjs';
import type { Interpreter } from '../interpreter';
import { LIMITS, type Limits } from '../limits';
import { createInterpreter } from '../runtime';
import { processWorker } from '../runtime/process-worker.node';
import type { ReadRuntimeFile } from '../runtime/worker-port';

const made = new Map<string, Promise<Uint8Array>>();

/** Makes a file of `dist/python/` from its source. */
export const readRuntimeFile: ReadRuntimeFile = (name) => {
  if (!made.has(name)) made.set(name, PYTHON_RUNTIME[name]());
  return made.get(name)!;
};

/** Real Pyodide in the Node host's worker, which ends with the test file's process at the latest. */
export function realInterpreter(limits: Partial<Limits> = {}): Interpreter {
  return createInterpreter(processWorker(readRuntimeFile), { ...LIMITS, ...limits });
}
