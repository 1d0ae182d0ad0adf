import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync } from 'node:fs';
import { lstat, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Workspace } from '../../core/workspace/workspace';
import { cacheFolderOf } from '../../node/cache-folder';
import type { Machine } from './check';
import { copyUnedited } from './scratch-copy.node';

const PREFIX = 'check-';
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

let fallback: string | undefined;

export async function localMachine(workspace: Workspace): Promise<Machine> {
  const scratch = scratchFolderOf(workspace);
  const isWindows = process.platform === 'win32';
  const placeOf = (name: string) => join(scratch, PREFIX + name);
  const scratchPath = (name: string, segments: string[] = []) => quoted(join(placeOf(name), ...segments), isWindows);
  await clearOld(scratch).catch(() => {});
  return {
    isWindows,
    scratchPath,
    buildFolderFor: ({ uri }) => scratchPath(createHash('sha256').update(uri).digest('hex').slice(0, 8)),
    hasDistribution: (tool, name) =>
      [name, name.replace(/-bin$/, '')].some((each) =>
        existsSync(join(homedir(), tool === 'gradle' ? '.gradle' : '.m2', 'wrapper', 'dists', each)),
      ),
    async withCopy(copy, work, signal) {
      const destination = placeOf(copy.name);
      if (existsSync(destination)) await discard(scratch, destination);
      await aside(scratch, async (target) => {
        await copyUnedited(workspace, copy, { target, destination }, signal);
        await rename(target, destination);
      });
      return work().finally(() => discard(scratch, destination).catch(() => {}));
    },
  };
}

/** Without a home to write to, checks still run, though a baseline may not. */
function scratchFolderOf(workspace: Workspace): string {
  try {
    return cacheFolderOf(workspace);
  } catch {
    return (fallback ??= mkdtempSync(join(tmpdir(), 'outrigger-')));
  }
}

/** Old builds, and the copies that a crash left. */
async function clearOld(scratch: string): Promise<void> {
  for (const name of (await readdir(scratch)).filter((each) => each.startsWith(PREFIX))) {
    const { mtimeMs } = await lstat(join(scratch, name));
    if (Date.now() - mtimeMs > KEPT_MS) await discard(scratch, join(scratch, name));
  }
}

function discard(scratch: string, path: string): Promise<void> {
  return aside(scratch, (place) => rename(path, place));
}

/**
 * Gives a free path beside the scratch folder, and then removes what is there. Within that folder, a sandboxed command
 * could swap in a link and so steer a write or a removal.
 */
async function aside(scratch: string, work: (place: string) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(`${scratch}-${PREFIX}`);
  await work(join(folder, 'copy')).finally(() => rm(folder, { recursive: true, force: true }));
}

function quoted(path: string, isWindows: boolean): string {
  if (!isWindows) return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
  if (/[%"]/.test(path)) throw new Error(`cmd.exe cannot name ${path}.`);
  return `"${path}"`;
}
