import { spawnSync } from 'node:child_process';
import { utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempStorage } from '../testing/temp-storage';
import { lockFile } from './lock-file';

const lockPath = () => join(tempStorage().root, 'lock');

test('one of several takers gets the lock, and it is free again after its release', async () => {
  const path = lockPath();
  const holders = (await Promise.all([lockFile(path), lockFile(path), lockFile(path)])).filter(Boolean);
  expect(holders).toHaveLength(1);
  await holders[0]!();
  expect(await lockFile(path)).toBeDefined();
});

test('the lock of a process that has ended is taken over at once', async () => {
  const path = lockPath();
  writeFileSync(path, JSON.stringify({ pid: spawnSync(process.execPath, ['-v']).pid, host: hostname() }));
  expect(await lockFile(path)).toBeDefined();
});

test('the lock of another machine holds until its heartbeat stops', async () => {
  const path = lockPath();
  writeFileSync(path, JSON.stringify({ pid: 1, host: `not-${hostname()}` }));
  expect(await lockFile(path)).toBeUndefined();
  utimesSync(path, 0, 0);
  expect(await lockFile(path)).toBeDefined();
});
