// The Node process around Python's realm. No object of this side may reach that one, since any leads back to Node.
import { randomBytes } from 'node:crypto';
import { writeSync } from 'node:fs';
import { constants, createContext, runInContext } from 'node:vm';
import type { Outside, VmRealm } from './vm-realm';

/** Blocks, so that it works from within an endless loop, which cannot outrun the host. */
function writeLine(text: string): void {
  const bytes = Buffer.from(`${text}\n`);
  for (let at = 0; at < bytes.length;) at += writeSync(1, bytes, at);
}

const outside: Outside = (service, argument) => {
  if (service === 'now') return performance.now();
  if (service === 'random' && typeof argument === 'number') return randomBytes(argument).toString('latin1');
  if (service === 'post' && typeof argument === 'string') writeLine(argument);
  return undefined;
};

function createRealm(script: string): VmRealm {
  // A plain global object, whose names are found many times faster than those of one that Node watches.
  const context = createContext(constants.DONT_CONTEXTIFY, { codeGeneration: { strings: false, wasm: true } });
  runInContext(script, context);
  return runInContext('connect', context)(outside);
}

process.once('message', ({ script }: { script: string }) => {
  const { allocate, receive } = createRealm(script);
  // Node would print what was thrown, and hand it objects of this side to do so.
  process.on('unhandledRejection', () => {});
  process.on('uncaughtException', () => process.exit(1));
  process.on('message', ({ text, payload }: { text: string; payload: Uint8Array[] }) => {
    for (const bytes of payload) Uint8Array.prototype.set.call(allocate(bytes.length), bytes);
    receive(text);
  });
});
