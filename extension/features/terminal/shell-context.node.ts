import { basename } from 'node:path';
import { findShell } from './shell.node';

const SYSTEMS: Record<string, string> = { linux: 'Linux', darwin: 'macOS', win32: 'Windows' };

export function describeShell(): string {
  const system = SYSTEMS[process.platform] ?? process.platform;
  return `Commands run on ${system}, each in a new ${basename(findShell().program)}. A lone git status, diff or log needs no approval.`;
}
