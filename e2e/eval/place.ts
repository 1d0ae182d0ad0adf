import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Sandbox } from '../../extension/features/terminal/sandbox/sandbox';
import { cachePathFor } from '../../extension/node/cache-folder';
import { writeFiles, type Files } from '../harness/files';

export interface Surroundings {
  /** Absent when the user has chosen to do without. */
  sandbox?: Sandbox;
  /** What no sandboxed command can read. */
  hiddenUris: string[];
  /** Ctrl+C. */
  signal: AbortSignal;
}

export interface Place extends Surroundings {
  /** Its parent is temporary too. */
  folder: string;
}

/** Does some work in a new folder with these files, and then removes it and its caches. */
export async function inNewFolder<Value>(
  files: Files,
  surroundings: Surroundings,
  work: (place: Place) => Promise<Value>,
): Promise<Value> {
  const parent = await realpath(await mkdtemp(join(tmpdir(), 'outrigger-eval-')));
  const folder = join(parent, 'project');
  try {
    await writeFiles(folder, files);
    return await work({ ...surroundings, folder });
  } finally {
    for (const path of [parent, cachePathFor([folder], process.env)]) {
      await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch(() => console.error(`${path} is left.`));
    }
  }
}
