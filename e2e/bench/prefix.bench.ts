import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { VsCode } from '../harness';
import type { ModelServer } from '../servers/model-server';
import { breaksIn, repeatedShare } from '../servers/repetition';
import type { Reply } from '../servers/script';
import { asksForSummary, summaryReply } from '../servers/summaries';
import { enter, expect, lastRow, settingsFor, test } from '../specs/support/chat';
import { format, report } from './support/figures';

const STEPS = 200;
const LONG_RUN = 500;
const WINDOWS = [1_000_000, 128_000, 32_000];

const source = (number: number) =>
  `export const version = 0;\n${Array.from({ length: 60 }, (_, line) => `export const step${number}_${line} = (value: number) => value + ${line};\n`).join('')}`;
const files = {
  'AGENTS.md': 'Use tabs.',
  ...Object.fromEntries(Array.from({ length: LONG_RUN / 2 }, (_, number) => [`src/m${number}.ts`, source(number)])),
};
const settings = (server: ModelServer, contextWindowTokens: number) => ({
  ...settingsFor(server, { contextWindowTokens }),
  'outrigger.agent.maxSteps': 0,
  'outrigger.toolApprovalMode': 'auto',
  'outrigger.verification.enabled': false,
});
const call = (name: string, input: object): Reply => ({ calls: [{ name, arguments: input }], pieceLength: 1000 });

/** The agent reads and edits one file after another. Halfway the user changes AGENTS.md. */
async function work(vscode: VsCode, server: ModelServer, steps: number, others: Record<number, Reply> = {}) {
  let [step, done] = [0, 0];
  server.replyAlways((request) => {
    if (asksForSummary(request)) return summaryReply({ progress: ['Raised the version in a file. '.repeat(30)] });
    if (++step > steps) return { text: 'All raised.' };
    if (step === steps / 2) writeFileSync(join(vscode.folder, 'AGENTS.md'), 'Use spaces.');
    if (others[step]) return others[step]!;
    const path = `src/m${done >> 1}.ts`;
    const edit = { path, oldText: 'version = 0', newText: 'version = 1' };
    return done++ % 2 ? call('workspace_replace_text', edit) : call('workspace_read_file', { path });
  });
  await vscode.openChat();
  await enter(vscode, 'Raise every version.');
  await expect(lastRow(vscode)).toContainText('All raised.', { timeout: 240_000 });
  const bodies = server.requests.map(({ body }) => body);
  expect(server.rejections).toEqual([]);
  expect(await vscode.readFile(`src/m${(done >> 1) - 1}.ts`)).toContain('version = 1');
  expect(JSON.stringify(bodies.at(-1))).toContain('Use spaces.');
  return bodies;
}

test('requests that begin with the whole previous one', async ({ launch, startServer }) => {
  const server = await startServer();
  const bodies = await work(await launch({ files, settings: settings(server, WINDOWS[0]!) }), server, 50);
  report({
    measure: 'Requests of a 50-step run that do not begin with the previous one',
    unit: '%',
    limit: 0,
    values: [(100 * breaksIn(bodies).length) / (bodies.length - 1)],
  });
});

for (const window of WINDOWS) {
  test(`repeated input in a window of ${window}`, async ({ launch, startServer }) => {
    const server = await startServer({ window });
    const bodies = await work(await launch({ files, settings: settings(server, window) }), server, STEPS, {
      40: call('tools_search', { query: 'pending changes as a diff' }),
      130: call('tools_describe', { names: ['symbols'] }),
    });
    const checkpoints = server.requests.filter(asksForSummary).length;
    const toolLists = new Set(bodies.flatMap(({ tools }) => (tools ? JSON.stringify(tools) : [])));
    expect(toolLists.size).toBeGreaterThanOrEqual(3);
    // The largest window is the baseline.
    expect(checkpoints > 0).toBe(window !== WINDOWS[0]);
    const repeated = 100 * repeatedShare(bodies);
    report({
      measure: `Input that does not repeat the previous request, ${window.toLocaleString('en')}-token window`,
      unit: '%',
      limit: 10,
      values: [100 - repeated],
      detail: `${format(repeated, '%')} repeats; checkpoints: ${checkpoints}`,
    });
  });
}

test('a long run in a small window', async ({ launch, startServer }) => {
  const window = 16_000;
  const server = await startServer({ window });
  const bodies = await work(await launch({ files, settings: settings(server, window) }), server, LONG_RUN);
  expect(JSON.stringify(bodies.at(-1))).toContain('Raise every version.');
  const repeated = 100 * repeatedShare(bodies);
  report({
    measure: `Input that does not repeat the previous request, ${LONG_RUN} steps in a 16,000-token window`,
    unit: '%',
    limit: 10,
    values: [100 - repeated],
    detail: `${format(repeated, '%')} repeats; checkpoints: ${server.requests.filter(asksForSummary).length}`,
  });
});
