import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { User } from '../soak/user';

const SEED = Number(process.env.OUTRIGGER_BENCH_SEED ?? 1);
const TURNS = 5000;
const AUDITS = 20;
/** The window's first 500 turns load its code, and fill its caches. */
const WARM_AUDIT = AUDITS / 2 + 2;
/** Of the heap without compiled code, which V8 adds to for as long as functions get hot. */
const MOST_GROWTH = 1.1;

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

test(`a soak of ${TURNS} turns, with seed ${SEED}`, async () => {
  const user = await User.arrive(resolve('dist/node/extension.js'), SEED);
  const data: number[] = [];
  for (let audit = 1; audit <= AUDITS; audit++) {
    // A new window would hide what the last one had leaked, so one window lasts for the second half.
    if (audit > AUDITS / 2) user.endsLeft = { close: 0, crash: 0 };
    await user.chat(TURNS / AUDITS);
    const { used, code } = await user.editor.heap();
    data[audit] = used - code;
    console.log(
      `${(audit * TURNS) / AUDITS} turns: nothing lost. Heap ${megabytes(used)}, of it code ${megabytes(code)}`,
    );
  }
  await user.leave();
  console.table(user.counts);
  const growth = data[AUDITS]! / data[WARM_AUDIT]!;
  const since = (WARM_AUDIT * TURNS) / AUDITS;
  console.log(`The last window’s heap, without code, is ${growth.toFixed(3)} times what it was at turn ${since}.`);
  expect(growth).toBeLessThanOrEqual(MOST_GROWTH);
});
