import { spawnSync } from 'node:child_process';
import { utimesSync, writeFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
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

test('only one of several windows takes over the lock of a process that has ended', async () => {
  const claim = JSON.stringify({ pid: spawnSync(process.execPath, ['-v']).pid, host: hostname() });
  for (let round = 0; round < 20; round++) {
    const path = lockPath();
    writeFileSync(path, claim);
    const takers = Array.from({ length: 6 }, async (_, delay) => {
      for (let step = 0; step < delay; step++) await stat(tmpdir());
      return lockFile(path);
    });
    expect((await Promise.all(takers)).filter(Boolean)).toHaveLength(1);
  }
});

test('a lock that a crash left empty holds only for a moment', async () => {
  const path = lockPath();
  writeFileSync(path, '');
  expect(await lockFile(path)).toBeUndefined();
  utimesSync(path, 0, Date.now() / 1000 - 5);
  expect(await lockFile(path)).toBeDefined();
});

test('a live holder keeps its lock when the machine wakes, unless its heartbeat stays away', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const path = lockPath();
  await lockFile(path);
  utimesSync(path, 0, 0);
  expect(await lockFile(path)).toBeUndefined();
  vi.advanceTimersByTime(15_000);
  expect(await lockFile(path)).toBeDefined();
});
