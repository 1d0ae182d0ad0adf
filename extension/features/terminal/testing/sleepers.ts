import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';

/** A `sleep` command that no other process runs, and a count of those that are running it. It ends by itself. */
export function sleepers() {
  const sleep = `sleep 60.${randomInt(1e9)}1`;
  const count = () =>
    execFileSync('ps', ['axww', '-o', 'command='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.trim() === sleep).length;
  return { sleep, count };
}
