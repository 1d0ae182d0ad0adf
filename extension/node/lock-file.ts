import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../core/json';
import { hasCode, unlessMissing } from './missing';

const HEARTBEAT_MS = 10_000;
/** After this long without a heartbeat, a live process with the holder's id is taken to be another program. */
const STALE_MS = 60_000;

const holder = z.object({ pid: z.int().positive(), host: z.string() });

/** Node has no lock that the system frees, so the file names its holder, and is void once that process is gone. */
export async function lockFile(path: string): Promise<(() => Promise<void>) | undefined> {
  const claim = JSON.stringify({ pid: process.pid, host: hostname(), token: randomUUID() });
  await mkdir(dirname(path), { recursive: true });
  if (!(await create(path, claim))) {
    if (await isHeld(path)) return undefined;
    await rm(path, { force: true });
    if (!(await create(path, claim))) return undefined;
  }

  const beat = () => utimes(path, new Date(), new Date()).catch(() => {});
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  return async () => {
    clearInterval(heartbeat);
    if ((await unlessMissing(readFile(path, 'utf8'))) === claim) await rm(path, { force: true });
  };
}

async function create(path: string, claim: string): Promise<boolean> {
  try {
    await writeFile(path, claim, { flag: 'wx' });
    return true;
  } catch (error) {
    if (hasCode(error, 'EEXIST')) return false;
    // A full disk leaves the file empty, which would read as another window's lock.
    await rm(path, { force: true });
    throw error;
  }
}

async function isHeld(path: string): Promise<boolean> {
  const found = await unlessMissing(Promise.all([stat(path), readFile(path, 'utf8')]));
  if (!found || Date.now() - found[0].mtimeMs > STALE_MS) return false;
  const owner = holder.safeParse(parseJson(found[1])).data;
  return owner?.host === hostname() ? isAlive(owner.pid) : true;
}

function isAlive(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return !hasCode(error, 'ESRCH');
  }
}
