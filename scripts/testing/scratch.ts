import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Files, writeFiles } from '../../e2e/harness/files';

/** A folder with these files, removed when the test ends. */
export async function createScratch(files: Files = {}) {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'outrigger-')));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  await writeFiles(folder, files);
  return folder;
}
