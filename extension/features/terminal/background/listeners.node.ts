import { execFile } from 'node:child_process';
import { readdir, readFile, readlink } from 'node:fs/promises';
import { promisify } from 'node:util';
import { windowsProgram } from '../../../node/windows-program';

/** A listening TCP socket that this machine's loopback leads to. */
export interface Listener {
  /** What to connect to, in the order in which to try. */
  hosts: string[];
  port: number;
  isOwn: boolean;
}

interface ProcessRow {
  id: number;
  parent: number;
  /** Its session or process group, which outlasts its parent. */
  group?: number;
}

const V4 = '127.0.0.1';
const V6 = '::1';
const HOSTS: Record<string, string[] | undefined> = {
  // As /proc spells them, on a little-endian machine.
  '00000000': [V4],
  '0100007F': [V4],
  '00000000000000000000000000000000': [V4, V6],
  '00000000000000000000000001000000': [V6],
  '0000000000000000FFFF00000100007F': [V4],
  // As lsof and netstat do.
  '*': [V4, V6],
  '0.0.0.0': [V4],
  '127.0.0.1': [V4],
  '[::]': [V4, V6],
  '[::1]': [V6],
};

/** Returns a function that lists the machine's listeners, and says which belong to the tree of the process `leader`. */
export function listenersAround(leader: number): () => Promise<Listener[]> {
  if (process.platform === 'linux') return fromProc(leader);
  return process.platform === 'win32' ? () => fromNetstat(leader) : () => fromLsof(leader);
}

function fromProc(leader: number): () => Promise<Listener[]> {
  let last: { key: string; listeners: Listener[] } | undefined;
  return async () => {
    const tables = await Promise.all(['tcp', 'tcp6'].map((name) => readText(`/proc/net/${name}`)));
    const sockets = fieldsOf(tables.join('\n')).filter((fields) => fields[3] === '0A');
    // Reading every process is the dear part, and is needed only when a listener comes or goes.
    const key = sockets.map((fields) => fields[9]).join();
    if (last?.key === key) return last.listeners;
    const own = new Set((await Promise.all([...treeOf(leader, await processesInProc())].map(openFilesOf))).flat());
    const listeners = sockets.flatMap((fields) => listenerAt(fields[1], 16, own.has(`socket:[${fields[9]}]`)));
    last = { key, listeners };
    return listeners;
  };
}

async function processesInProc(): Promise<ProcessRow[]> {
  const ids = (await readdir('/proc')).map(Number).filter(Number.isInteger);
  const rows = ids.map(async (id) => {
    const stat = await readText(`/proc/${id}/stat`);
    const [, parent, , session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return { id, parent: Number(parent), group: Number(session) };
  });
  return Promise.all(rows);
}

async function openFilesOf(id: number): Promise<string[]> {
  const names = await readdir(`/proc/${id}/fd`).catch(() => []);
  return Promise.all(names.map((name) => readlink(`/proc/${id}/fd/${name}`).catch(() => '')));
}

export async function fromLsof(leader: number): Promise<Listener[]> {
  const [processes, sockets] = await Promise.all([
    outputOf('/bin/ps', ['ax', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=']),
    outputOf(process.platform === 'darwin' ? '/usr/sbin/lsof' : 'lsof', ['-nP', '-iTCP', '-sTCP:LISTEN', '-Fpn']),
  ]);
  const tree = treeOf(leader, processesIn(processes));
  return sockets.split(/^p/m).flatMap((block) => {
    const isOwn = tree.has(parseInt(block));
    return [...block.matchAll(/^n(.+)$/gm)].flatMap(([, address]) => listenerAt(address, 10, isOwn));
  });
}

async function fromNetstat(leader: number): Promise<Listener[]> {
  // An id is reused, so a process that is older than the leader is no descendant, whatever parent it names.
  const script = `$all = Get-CimInstance Win32_Process; $since = ($all | ? ProcessId -eq ${leader}).CreationDate;
    $all | ? { $_.CreationDate -ge $since } | % { '{0} {1}' -f $_.ProcessId, $_.ParentProcessId }`;
  const [processes, sockets] = await Promise.all([
    outputOf(windowsProgram('WindowsPowerShell\\v1.0\\powershell.exe'), ['-NoProfile', '-Command', script]),
    outputOf(windowsProgram('netstat.exe'), ['-ano']),
  ]);
  return listenersInNetstat(sockets, treeOf(leader, processesIn(processes)));
}

export function listenersInNetstat(table: string, tree: Set<number>): Listener[] {
  // The state's name is translated, but only a listener has no remote port.
  return fieldsOf(table)
    .filter(([protocol, , remote]) => protocol === 'TCP' && remote?.endsWith(':0'))
    .flatMap((fields) => listenerAt(fields[1], 10, tree.has(Number(fields.at(-1)))));
}

function treeOf(leader: number, processes: ProcessRow[]): Set<number> {
  const tree = new Set([leader, ...processes.filter(({ group }) => group === leader).map(({ id }) => id)]);
  // A set's iterator also visits what is added meanwhile.
  for (const member of tree) for (const { id, parent } of processes) if (parent === member) tree.add(id);
  return tree;
}

function processesIn(table: string): ProcessRow[] {
  return fieldsOf(table).map(([id, parent, group]) => ({
    id: Number(id),
    parent: Number(parent),
    group: Number(group),
  }));
}

function listenerAt(address: string = '', radix: number, isOwn: boolean): Listener[] {
  const colon = address.lastIndexOf(':');
  const hosts = HOSTS[address.slice(0, colon)];
  return hosts ? [{ hosts, port: parseInt(address.slice(colon + 1), radix), isOwn }] : [];
}

function fieldsOf(table: string): string[][] {
  return table.split('\n').map((line) => line.trim().split(/\s+/));
}

/** A process can go at any moment, and a machine can lack IPv6. */
function readText(path: string): Promise<string> {
  return readFile(path, 'latin1').catch(() => '');
}

/** lsof fails when it finds nothing. Without a table nothing is confirmed, which is the safe side. */
function outputOf(program: string, args: string[]): Promise<string> {
  return promisify(execFile)(program, args, { timeout: 10_000, maxBuffer: 16 * 1024 * 1024, windowsHide: true }).then(
    ({ stdout }) => stdout,
    () => '',
  );
}
