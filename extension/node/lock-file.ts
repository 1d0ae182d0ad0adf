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

/** A claim is written just after its file is made. One still unreadable after this long was cut short by a crash. */
const UNWRITTEN_MS = 3000;

/** When this process first saw that a live holder's lock had gone stale. */
const doubted = new Map<string, { mtimeMs: number; since: number }>();

const holder = z.object({ pid: z.int().positive(), host: z.string() });

/** Node has no lock that the system frees, so the file names its holder, and is void once that process is gone. */
export async function lockFile(path: string): Promise<(() => Promise<void>) | undefined> {
  const claim = JSON.stringify({ pid: process.pid, host: hostname(), token: randomUUID() });
  await mkdir(dirname(path), { recursive: true });
  if (!(await create(path, claim))) {
    if (await isVoid(path)) await clear(path);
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

/** Under a lock of its own: of two windows that find a void lock, the slower would remove the new one of the faster. */
async function clear(path: string): Promise<void> {
  const release = await lockFile(`${path}.clearing`);
  if (!release) return;
  try {
    if (await isVoid(path)) await rm(path, { force: true });
  } finally {
    await release();
  }
}

async function isVoid(path: string): Promise<boolean> {
  // In this order, a lock that is replaced in between looks younger, and never older.
  const claim = await unlessMissing(readFile(path, 'utf8'));
  const mtimeMs = (await unlessMissing(stat(path)))?.mtimeMs;
  if (claim === undefined || mtimeMs === undefined) return false;
  const age = Date.now() - mtimeMs;
  const owner = holder.safeParse(parseJson(claim)).data;
  if (!owner) return age > UNWRITTEN_MS;
  if (owner.host !== hostname()) return age > STALE_MS;
  return !isAlive(owner.pid) || (age > STALE_MS && hasMissedBeat(path, mtimeMs));
}

/** After the machine has slept every lock is stale, so a live holder gets the time for one more heartbeat. */
function hasMissedBeat(path: string, mtimeMs: number): boolean {
  if (doubted.get(path)?.mtimeMs !== mtimeMs) doubted.set(path, { mtimeMs, since: performance.now() });
  return performance.now() - doubted.get(path)!.since > 1.2 * HEARTBEAT_MS;
}

function isAlive(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return !hasCode(error, 'ESRCH');
  }
}
