import { basename } from 'node:path';
import { findShell } from './shell.node';

const SYSTEMS: Record<string, string> = { linux: 'Linux', darwin: 'macOS', win32: 'Windows' };

const SANDBOX = ' A sandbox may close the network, hide secret files and keep .git read-only.';

export function describeShell(isSandboxWanted: boolean): string {
  const system = SYSTEMS[process.platform] ?? process.platform;
  const sandbox = isSandboxWanted && process.platform !== 'win32' ? SANDBOX : '';
  return `Commands run on ${system}, each in a new ${basename(findShell().program)}. A lone git status, diff or log needs no approval.${sandbox}`;
}
