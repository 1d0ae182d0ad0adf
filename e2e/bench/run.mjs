import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';

const parts = readdirSync(new URL('.', import.meta.url)).flatMap((file) => /^(\w+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const options = { runs: { type: 'string', default: '5' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true, strict: false });

if (
  !/^[1-9]\d*$/.test(values.runs) ||
  Object.keys(values).length > 1 ||
  positionals.some((name) => !parts.includes(name))
) {
  console.error(`Usage: npm run bench -- [--runs COUNT] [${parts.join('] [')}]`);
  process.exit(2);
}

const files = positionals.map((name) => `${name}.bench.ts`);
const { status } = spawnSync('npx', ['playwright', 'test', '--config', 'e2e/bench/playwright.config.ts', ...files], {
  stdio: 'inherit',
  env: { ...process.env, OUTRIGGER_BENCH_RUNS: values.runs },
});
process.exit(status ?? 1);
