import { rm, writeFile } from 'node:fs/promises';
import { loadavg } from 'node:os';
import { join, resolve } from 'node:path';
import type { Browser } from '@playwright/test';
import { loadPyodide } from 'pyodide';
import type { VsCode } from '../harness';
import { describePairs, median, repeat, report, reportRatio } from './support/figures';
import { expect, test } from './support/fixtures';

const PYODIDE = resolve('node_modules/pyodide');
const SHORT = 'print(sum(n * n for n in range(10_000)))';
const LONG = 'print(sum(n * n for n in range(3_000_000)))';
const PROGRAMS = [...Array<string>(50).fill(SHORT), LONG];

type TimePrograms = (programs: string[]) => Promise<{ ms: number; stdout: string }[]>;

test('a warm run of Python', async ({ launch, browser, host }) => {
  const bare = host === 'node' ? await bareInNode() : await bareInBrowser(browser);
  const product = inProduct(await launch({ extensions: [join(__dirname, 'companion')] }));
  const [first] = await product(PROGRAMS);
  await bare(PROGRAMS);

  const rounds = await repeat(async () => {
    const sides = [await product(PROGRAMS), await bare(PROGRAMS)];
    const [ours, theirs] = sides.map((runs) => runs.map(({ stdout }) => stdout));
    expect(ours).toEqual(theirs);
    return sides.map((runs) => runs.map(({ ms }) => ms));
  });
  const pairsOf = (pick: (times: number[]) => number) =>
    rounds.map(([ours, theirs]): [number, number] => [pick(ours), pick(theirs)]);

  const short = pairsOf((times) => median(times.slice(0, -1)));
  report({
    measure: `A warm run above bare Pyodide, ${host === 'node' ? 'Node' : 'Web Worker'} host`,
    unit: 'ms',
    limit: 20,
    values: short.map(([ours, theirs]) => ours - theirs),
    detail: `${describePairs(short, 'ms')}; load ${loadavg()[0].toFixed(1)}`,
  });
  const long = pairsOf((times) => times.at(-1)!);
  reportRatio(`… a long computation, against bare Pyodide (${host})`, 'ms', long);
  report({ measure: `… the first run, which starts Pyodide (${host})`, unit: 'ms', values: [first.ms] });
});

function inProduct(vscode: VsCode): TimePrograms {
  return async (programs) => {
    await rm(join(vscode.folder, 'python-runs.json'), { force: true });
    await writeFile(join(vscode.folder, 'python.json'), JSON.stringify(programs));
    await vscode.runCommand('Bench: Python');
    await expect.poll(() => vscode.readFile('python-runs.json').catch(() => ''), { timeout: 120_000 }).toMatch(/]$/);
    return JSON.parse(await vscode.readFile('python-runs.json'));
  };
}

/** It uses nothing around it, so that a page can run it too. */
function timeBare([pyodide, programs]: [Awaited<ReturnType<typeof loadPyodide>>, string[]]) {
  return programs.map((code) => {
    let stdout = '';
    pyodide.setStdout({ batched: (line) => (stdout += `${line}\n`) });
    const startedAt = performance.now();
    pyodide.runPython(code);
    return { ms: performance.now() - startedAt, stdout };
  });
}

async function bareInNode(): Promise<TimePrograms> {
  const pyodide = await loadPyodide({ indexURL: PYODIDE });
  return async (programs) => timeBare([pyodide, programs]);
}

async function bareInBrowser(browser: Browser): Promise<TimePrograms> {
  const page = await browser.newPage();
  await page.route('**/*', (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(pathname === '/' ? { body: '' } : { path: join(PYODIDE, pathname) });
  });
  await page.goto('http://pyodide.test/');
  await page.addScriptTag({ url: '/pyodide.js' });
  const pyodide = await page.evaluateHandle('loadPyodide()');
  return (programs) => page.evaluate(timeBare, [pyodide, programs]);
}
