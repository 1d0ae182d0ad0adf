import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { User } from '../soak/user';

const SEED = Number(process.env.OUTRIGGER_BENCH_SEED ?? 1);
const TURNS = 5000;
const AUDITS = 20;
const MOST_GROWTH = 1.1;

test(`a soak of ${TURNS} turns, with seed ${SEED}`, async () => {
  const user = await User.arrive(resolve('dist/node/extension.js'), SEED);
  const heaps: number[] = [];
  for (let audit = 1; audit <= AUDITS; audit++) {
    // A new window would hide what the last one had leaked, so one window lasts for the second half.
    if (audit > AUDITS / 2) user.endsLeft = { close: 0, crash: 0 };
    await user.chat(TURNS / AUDITS);
    heaps.push((await user.editor.heap()) / 1e6);
    console.log(`${(audit * TURNS) / AUDITS} turns: nothing lost, heap ${heaps.at(-1)!.toFixed(1)} MB`);
  }
  await user.leave();
  console.table(user.counts);
  // The window's first 500 turns load and compile its code.
  expect(heaps.at(-1)! / heaps[AUDITS / 2 + 1]!, 'the growth of the last window’s heap').toBeLessThan(MOST_GROWTH);
});
