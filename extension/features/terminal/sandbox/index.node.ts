import type { NoSandbox, Sandbox } from './sandbox';

export type { Confined, Sandbox } from './sandbox';

let found: Sandbox | undefined;

/** Tries the sandbox for real. Only success is remembered, so installing one needs no restart. */
export async function findSandbox(): Promise<Sandbox | NoSandbox> {
  const result = found ?? (await probeSandbox());
  if (!('missing' in result)) found = result;
  return result;
}

export async function probeSandbox(): Promise<Sandbox | NoSandbox> {
  if (process.platform === 'linux') return (await import('./find-bubblewrap.node')).findBubblewrap();
  if (process.platform === 'darwin') return (await import('./seatbelt.node')).findSeatbelt();
  return process.platform === 'win32'
    ? { missing: 'Outrigger has no sandbox for Windows. Open the folder in WSL 2 to get one.' }
    : { missing: `Outrigger has no sandbox for ${process.platform}.` };
}
