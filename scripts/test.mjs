import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tryToInstallBubblewrap } from './lib/bubblewrap.mjs';
import { ensureChromium, tryToInstallHeadlessShell } from './lib/chromium.mjs';
import { ensureCodeServer } from './lib/code-server.mjs';
import { ensureDependencies } from './lib/dependencies.mjs';
import { SetupError } from './lib/errors.mjs';
import { describeFailures } from './lib/failures.mjs';
import { runNpm } from './lib/programs.mjs';
import { describeTotals } from './lib/totals.mjs';

/** @param {string[]} args */
export async function main(args) {
  if (args.length > 0) {
    throw new SetupError('npm test takes no arguments. Try "npm run test:unit -- FILE" or "npm run test:e2e -- FILE".');
  }
  ensureDependencies();
  tryToInstallBubblewrap();

  const reports = mkdtempSync(join(tmpdir(), 'outrigger-reports-'));
  const unitReport = join(reports, 'unit.json');
  const e2eReport = join(reports, 'e2e.json');
  const failedSteps = await runSteps({
    Format: () => runTask('format:check'),
    Lint: () => runTask('lint'),
    Types: () => runTask('typecheck'),
    'Dead code': () => runTask('knip'),
    // Some unit tests use its ripgrep.
    'code-server': () => void ensureCodeServer(),
    'Unit tests': () => runTask('test:unit', '--reporter=default', '--reporter=json', `--outputFile=${unitReport}`),
    'End-to-end tests': () => runEndToEnd(e2eReport),
  });

  const [unit, e2e] = [unitReport, e2eReport].map(readReport);
  // Again at the end, since a CI service may keep only the tail of the output.
  for (const failure of describeFailures(unit, e2e)) console.log(`\n${failure}`);
  console.log(`\n${describeTotals(unit, e2e)}`);
  rmSync(reports, { recursive: true });
  if (failedSteps.length > 0) throw new SetupError(`Failed: ${failedSteps.join(', ')}`);
}

/**
 * Runs every step, so that one run shows every problem. Returns the names of those that failed.
 * @param {Record<string, () => Promise<void> | void>} steps
 */
async function runSteps(steps) {
  const failed = [];
  for (const [name, step] of Object.entries(steps)) {
    console.log(`\n== ${name}`);
    try {
      await step();
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      console.error(error.message);
      failed.push(name);
    }
  }
  return failed;
}

/** @param {string} report */
async function runEndToEnd(report) {
  ensureCodeServer();
  await ensureChromium();
  tryToInstallHeadlessShell();
  process.env.PLAYWRIGHT_JSON_OUTPUT_FILE = report;
  runTask('test:e2e', '--config=e2e/quick.config.ts', '--reporter=list,json');
}

/**
 * @param {string} name
 * @param {...string} args
 */
function runTask(name, ...args) {
  // Not --silent: the real npm that some tests run would inherit it.
  runNpm('run', name, '--', ...args);
}

/** @param {string} path */
function readReport(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}
