import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findRipgrep } from '../../extension/features/workspace/ripgrep.node';
import { codeServerAppRoot } from '../../scripts/lib/code-server.mjs';
import { enter, expectEnding, settingsFor } from '../specs/support/chat';
import { format, median, repeat, report, reportLongest, reportRatio } from './support/figures';
import { expect, test } from './support/fixtures';
import { now, type Model } from './support/model';
import { RARE_NAME, writeTree } from './workload/tree';

const run = promisify(execFile);
const QUERIES = {
  text: { query: RARE_NAME },
  'a regular expression': { query: 'function\\s+reconcile\\w+\\(', regex: true },
};

test('searching and indexing 20,000 files', async ({ launch, model }) => {
  const vscode = await launch({
    extensions: [join(__dirname, 'companion')],
    settings: {
      ...settingsFor(model),
      'outrigger.index.inBackground': false,
      'search.exclude': { small: true },
      'files.watcherExclude': { '**': true },
    },
  });
  const [large, small] = [join(vscode.folder, 'large'), join(vscode.folder, 'small')];
  const size = format(writeTree(large, 20_000) / 1e6, 'MB');
  writeTree(small, 2000);
  await vscode.openChat();

  const watched = await repeat(async () => {
    await rm(join(vscode.folder, 'watched.json'), { force: true });
    await vscode.runCommand('Bench: Watch');
    await vscode.runCommand('Outrigger: Re-index Workspace');
    await expect(vscode.chat.getByRole('progressbar')).toBeVisible();
    await expect(vscode.chat.getByText(/^19,8\d\d files indexed/)).toBeVisible({ timeout: 120_000 });
    await vscode.runCommand('Bench: Stop Watching');
    await expect.poll(() => vscode.readFile('watched.json').catch(() => '')).toContain('}');
    return JSON.parse(await vscode.readFile('watched.json'));
  });
  reportLongest('indexing 20,000 files, Node host', watched);
  report({
    measure: '… in processor time',
    unit: 'ms',
    limit: 50,
    values: watched.map(({ longestWork }) => longestWork),
  });
  const added = watched.map(({ peakMb }) => peakMb - watched[0].startMb);
  report({ measure: 'What indexing adds to the host’s memory, at its peak', unit: 'MB', limit: 300, values: added });
  report({
    measure: 'The whole host’s memory while indexing, at its peak',
    unit: 'MB',
    limit: 300,
    values: watched.map(({ peakMb }) => peakMb),
    detail: `${format(watched[0].startMb, 'MB')} before; ${size} of files; load ${loadavg()[0]!.toFixed(1)}`,
  });

  await vscode.chat.getByRole('combobox', { name: 'Words or identifiers' }).press('Escape');
  await enter(vscode, 'Search.');
  const search = await searcher(model);
  for (const [kind, input] of Object.entries(QUERIES)) {
    await search.time({ ...input, path: 'large' }, 20);
    const runs = await repeat(async () => ({
      baseline: await ripgrep(large, input),
      large: await search.time({ ...input, path: 'large' }, 20),
      small: await search.time({ ...input, path: 'small' }, 2),
    }));
    reportRatio(
      `Searching 20,000 files for ${kind}, against ripgrep`,
      'ms',
      runs.map((it) => [it.large, it.baseline]),
      2,
    );
    reportRatio(
      `… for ${kind}, against 2,000 files`,
      'ms',
      runs.map((it) => [it.large, it.small]),
      12,
    );
  }
  search.end();
  await expectEnding(vscode, 'All found.');
});

test('searching and indexing in a process of their own', async () => {
  const root = await mkdtemp(join(tmpdir(), 'outrigger-tree-'));
  const [large, small] = [join(root, 'large'), join(root, 'small')];
  writeTree(large, 20_000);
  writeTree(small, 2000);
  const alone = await repeat(async () => ({
    baseline: await ripgrep(large, QUERIES.text),
    portable: [await inProcess('portable', large), await inProcess('portable', small)],
    index: [await inProcess('index', large), await inProcess('index', small)],
  })).finally(() => rm(root, { recursive: true }));
  for (const { portable, index } of alone) {
    expect(portable[0].result).not.toContain('Truncated');
    expect(index[0].lookUp.result).toBe(20);
  }
  const ratio = (measure: string, pair: (one: (typeof alone)[number]) => [number, number], limit?: number) =>
    reportRatio(measure, 'ms', alone.map(pair), limit);
  ratio('Searching 20,000 files without ripgrep, against ripgrep', ({ portable, baseline }) => [
    portable[0].ms,
    baseline,
  ]);
  ratio('… against 2,000 files, in processor time', ({ portable }) => [portable[0].cpuMs, portable[1].cpuMs], 12);
  ratio(
    'Indexing 20,000 files, against 2,000, in processor time',
    ({ index }) => [index[0].build.cpuMs, index[1].build.cpuMs],
    12,
  );
  report({
    measure: 'A search of that index',
    unit: 'ms',
    values: alone.map(({ index }) => index[0].lookUp.ms),
    detail: `built in ${format(median(alone.map(({ index }) => index[0].build.ms)), 'ms')}; load ${loadavg()[1]!.toFixed(1)}`,
  });
});

/** As a user would run it, with the options that make it cover the same files. */
async function ripgrep(large: string, { query, regex }: { query: string; regex?: boolean }): Promise<number> {
  const options = ['--no-config', '--hidden', '--no-require-git', '-in', ...(regex ? [] : ['-F'])];
  const startedAt = now();
  const { stdout } = await run(findRipgrep(codeServerAppRoot()!)!, [...options, '-e', query, large]);
  expect(stdout.trim().split('\n')).toHaveLength(20);
  return now() - startedAt;
}

async function inProcess(part: 'index' | 'portable', folder: string) {
  const script = join(__dirname, 'support', 'search-process.ts');
  return JSON.parse((await run(process.execPath, ['--import', 'tsx', script, part, folder, RARE_NAME])).stdout);
}

/** Times each call from the end of the reply that makes it until the next request has arrived. */
async function searcher(model: Model) {
  let exchange = await model.nextRequest();
  return {
    async time(input: object, matches: number): Promise<number> {
      const call = { name: 'workspace_search_text', arguments: JSON.stringify(input) };
      exchange.send({ tool_calls: [{ index: 0, id: crypto.randomUUID(), type: 'function', function: call }] });
      const endedAt = now();
      exchange.end('tool_calls');
      exchange = await model.nextRequest();
      const result = JSON.parse(String(exchange.body)).messages.findLast(
        ({ role }: { role: string }) => role === 'tool',
      );
      expect(result.content.split(RARE_NAME)).toHaveLength(matches + 1);
      return exchange.at - endedAt;
    },
    end(): void {
      exchange.send({ content: 'All found.' });
      exchange.end('stop');
    },
  };
}
