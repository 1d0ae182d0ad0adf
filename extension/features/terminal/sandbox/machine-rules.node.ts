import { readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute } from 'node:path';
import { hide } from './credentials.node';
import { realOrNone, statOrNone } from './disk.node';
import type { Policy } from './policy.node';
import type { Rule } from './rules';

/** Emptied folders must not take these away: name resolution, and the programs of NixOS. */
const STILL_NEEDED = ['/run/current-system', '/run/opengl-driver'];
const LISTENING = '00010000';

export interface MachineSockets {
  paths: string[];
  /** The length in bytes of each name that has no file, with its leading zero. */
  abstractLengths: number[];
}

export function machineSockets(): MachineSockets {
  const rows = [...readFileSync('/proc/net/unix', 'latin1').matchAll(/^\S+ \S+ \S+ (\S+) \S+ \S+ +\d+ (.+)$/gm)];
  const names = rows.map(([, flags, name = '']) => ({ name, isListening: flags === LISTENING }));
  return {
    paths: [...new Set(names.map(({ name }) => Buffer.from(name, 'latin1').toString()).filter(isAbsolute))],
    abstractLengths: names
      .filter(({ name, isListening }) => isListening && name[0] === '@')
      .map(({ name }) => name.length),
  };
}

/** A read-only mount does not stop a connection. So the folders where sockets live are emptied, and the rest are hidden. */
export function machineRules({ tempFolder, home, env }: Policy, sockets: string[], runtimeFolder = '/run'): Rule[] {
  const emptied = ['/run', '/var/run', '/var/tmp', runtimeFolder].flatMap((named) => realOrNone(named) ?? []);
  const programFolders = (env['PATH'] ?? '').split(':').filter(isAbsolute);
  return [
    { kind: 'empty', path: realOrNone('/tmp') ?? '/tmp', source: tempFolder },
    ...emptied.filter((path) => path !== home).map((path): Rule => ({ kind: 'empty', path })),
    ...[home, realOrNone('/etc/resolv.conf'), ...STILL_NEEDED, ...programFolders].flatMap((path) =>
      path ? expose(path) : [],
    ),
    { kind: 'reveal', path: dirname(realOrNone(process.execPath) ?? process.execPath), evenIfHidden: true },
    ...sockets.filter((path) => statOrNone(path)?.isSocket()).flatMap(hide),
  ];
}

/** Version managers such as fnm put links in these folders on PATH. A `bin` folder needs its neighbours. */
function expose(named: string): Rule[] {
  const real = realOrNone(named);
  if (!real) return [];
  const rules = [real, ...(basename(real) === 'bin' ? [dirname(real)] : [])].map((path): Rule => ({
    kind: 'reveal',
    path,
  }));
  // The shared temp folder is left out: a link made there would stay, and be in the way of the next command's.
  return real !== named && named.startsWith('/run/') ? [...rules, { kind: 'link', path: named, target: real }] : rules;
}
