import { readdir, readFile, readlink } from 'node:fs/promises';
import { orNone, textOrNone } from './disk.node';

const LISTENING = '0A';
/** Any address, 127.0.0.1 or ::1, as the kernel prints them. */
const ON_LOOPBACK = /^(0+|(0+FFFF0000)?0100007F|0{24}01000000):(.+)/;

/**
 * The loopback ports that a sandbox's processes listen on. It asks the kernel, so a command cannot claim another
 * program's port. `infoFile` is bubblewrap's report of the sandbox's first process.
 */
export async function listeningPorts(infoFile: string, isOwnNetwork: boolean): Promise<number[]> {
  const info = orNone(() => JSON.parse(textOrNone(infoFile) ?? '') as Record<string, number>);
  const first = `/proc/${info?.['child-pid']}`;
  // Once the sandbox has ended, the id may be another process's.
  if (!info || (await readlink(`${first}/ns/pid`).catch(() => '')) !== `pid:[${info['pid-namespace']}]`) return [];

  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`${first}/net/${name}`, 'latin1').catch(() => '')),
  );
  const own = isOwnNetwork ? undefined : await openFiles(`${first}/root/proc`);
  const ports = tables
    .flatMap((table) => table.split('\n'))
    .flatMap((line) => {
      const fields = line.trim().split(/ +/);
      const port = fields[3] === LISTENING && ON_LOOPBACK.exec(fields[1] ?? '')?.[3];
      return port && (!own || own.has(`socket:[${fields[9]}]`)) ? [Number.parseInt(port, 16)] : [];
    });
  return [...new Set(ports)].sort((a, b) => a - b);
}

async function openFiles(proc: string): Promise<Set<string>> {
  const list = (folder: string) => readdir(folder).catch(() => []);
  // Until bubblewrap has made its mounts, this is still the machine's list of processes.
  if (await readlink(`${proc}/self`).catch(() => '')) return new Set();
  const folders = (await list(proc)).filter((name) => /^\d+$/.test(name)).map((pid) => `${proc}/${pid}/fd`);
  const links = await Promise.all(folders.map(async (folder) => (await list(folder)).map((fd) => `${folder}/${fd}`)));
  return new Set(await Promise.all(links.flat().map((link) => readlink(link).catch(() => ''))));
}
