import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';

/** Playwright runs each `NAME.bench.ts`. Vitest runs each `NAME.host.ts`, which needs no VS Code. */
const RUNNERS = {
  bench: ['playwright', 'test', '--config', 'e2e/bench/playwright.config.ts'],
  host: ['vitest', 'run', '--config', 'e2e/bench/vitest.config.mts'],
};

const files = readdirSync(new URL('.', import.meta.url)).filter((file) => /^\w+\.(bench|host)\.ts$/.test(file));
const parts = files.map((file) => file.split('.')[0]);
const options = { runs: { type: 'string', default: '5' }, seed: { type: 'string', default: '1' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true, strict: false });

if (
  !/^[1-9]\d*$/.test(values.runs) ||
  !/^\d+$/.test(values.seed) ||
  Object.keys(values).length > 2 ||
  positionals.some((name) => !parts.includes(name))
) {
  console.error(`Usage: npm run bench -- [--runs COUNT] [--seed NUMBER] [${parts.join('] [')}]`);
  process.exit(2);
}

const env = { ...process.env, OUTRIGGER_BENCH_RUNS: values.runs, OUTRIGGER_BENCH_SEED: values.seed };
const wanted = files.filter((file) => positionals.length === 0 || positionals.includes(file.split('.')[0]));
for (const [kind, runner] of Object.entries(RUNNERS)) {
  const own = wanted.filter((file) => file.endsWith(`.${kind}.ts`));
  if (own.length > 0 && spawnSync('npx', [...runner, ...own], { stdio: 'inherit', env }).status !== 0)
    process.exitCode = 1;
}
