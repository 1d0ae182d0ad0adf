import { join } from 'node:path';
import { ensureCondaPackage } from './conda.mjs';
import { findProgram, isExecutable } from './programs.mjs';

const condaPackage = { name: 'openssh', version: '10.5p1', executable: 'sshd', homepage: 'https://www.openssh.com' };
const names = { sshd: 'sshd', keygen: 'ssh-keygen', agent: 'ssh-agent', add: 'ssh-add' };

/**
 * OpenSSH's programs, installed first if need be. Never as a system package, which would start a server for the machine.
 * @returns {Record<keyof typeof names, string>} Their paths.
 */
export function ensureOpenSsh() {
  // Only root has sbin on its PATH.
  const own = locate((name) => findProgram(name) ?? join('/usr/sbin', name));
  if (Object.values(own).every(isExecutable)) return own;
  const prefix = ensureCondaPackage(condaPackage);
  return locate((name) => join(prefix, 'bin', name));
}

/** @param {(name: string) => string} pathOf */
function locate(pathOf) {
  return Object.fromEntries(Object.entries(names).map(([role, name]) => [role, pathOf(name)]));
}
