import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { diskStorage } from '../node/disk-storage';

export function tempStorage() {
  const root = mkdtempSync(join(tmpdir(), 'outrigger-storage-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  return { root, storage: diskStorage(root) };
}
