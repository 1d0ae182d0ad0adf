import { existsSync } from 'node:fs';
import { windowsProgram } from '../../node/windows-program';
import type { Launch } from './launch';

export interface Shell {
  /** Whose rules of quoting hold. */
  syntax: 'posix' | 'cmd';
  program: string;
}

/** Never the user's own shell: its aliases and its syntax would make a saved rule mean something else. */
export function findShell(platform: string = process.platform): Shell {
  if (platform === 'win32') return { syntax: 'cmd', program: windowsProgram('cmd.exe') };
  const bash = ['/bin/bash', '/usr/bin/bash', '/run/current-system/sw/bin/bash'].find((path) => existsSync(path));
  return { syntax: 'posix', program: bash ?? '/bin/sh' };
}

/** Throws for a command that the shell would not run as it is shown. */
export function inShell({ syntax, program }: Shell, command: string): Pick<Launch, 'program' | 'args'> {
  if (command.includes('\0')) throw new Error('The command holds a NUL character.');
  // Without `--`, a command that starts with a dash would be an option of the shell's.
  if (syntax === 'posix') return { program, args: ['-c', '--', command] };
  if (/[\r\n]/.test(command)) throw new Error('cmd.exe runs only one line. Join the commands with &&.');
  // With /s, cmd removes the outer quotes and leaves the rest as it is.
  return { program, args: ['/d', '/v:off', '/s', '/c', `"${command}"`] };
}
