import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findSandbox } from '../../extension/features/terminal/sandbox/index.node';
import { sandboxTest } from '../../extension/features/terminal/sandbox/testing/sandbox-rig';
import { modelServer } from '../../extension/testing/model-host';
import { root } from '../../scripts/lib/paths.mjs';
import { writeFiles } from '../harness/files';
import { TASKS } from './tasks';
import { PASSED } from './tasks/task';

const KEY = 'sk-only-for-the-server';
const SANDBOX = 'missing' in (await findSandbox()) ? ['--no-sandbox'] : [];
const USAGE = { inputTokens: 1000, outputTokens: 10 };

const call = (name: string, input: object | string) => ({ calls: [{ name, arguments: input }], ...USAGE });
const write = (path: string, content: unknown) => call('workspace_write_file', { path, content });
const answer = (text = 'Done.') => ({ text, ...USAGE });
const only = (...ids: string[]) => ids.flatMap((id) => ['--task', id]);

/** The command as npm runs it, with a scripted model as the profile `mine`, on a machine whose Go is broken. */
async function evalRig() {
  const server = await modelServer({ key: KEY });
  const folder = mkdtempSync(join(tmpdir(), 'outrigger-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const profile = { id: 'mine', provider: 'openai-compatible', model: 'test-model', baseUrl: server.origin };
  await writeFiles(folder, {
    'settings.json': JSON.stringify({ 'outrigger.profiles': [profile] }),
    'tools/bin/go': '#!/bin/sh\nexit 1\n',
  });
  chmodSync(join(folder, 'tools/bin/go'), 0o755);

  function start(args: string[], variables = {}) {
    const env = {
      ...process.env,
      INIT_CWD: folder,
      OUTRIGGER_API_KEY: KEY,
      PATH: join(folder, 'tools/bin') + delimiter + process.env.PATH,
      XDG_CACHE_HOME: join(folder, 'cache'),
      ...variables,
    };
    const child = spawn(process.execPath, ['--import', 'tsx', 'e2e/eval/main.ts', ...args], { cwd: root, env });
    onTestFinished(() => void child.kill());
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    return { child, ended: once(child, 'close').then(([code]) => ({ code, output })) };
  }

  const saved = (name: string) => readFileSync(join(folder, 'out', name), 'utf8');
  return {
    server,
    folder,
    start,
    saved,
    report: () => JSON.parse(saved('report.json')),
    lastResult: (request = -1) =>
      (server.requests.at(request)!.body.messages as { role: string; content: string }[]).findLast(
        ({ role }) => role === 'tool',
      )!.content,
    measure: (args: string[], variables = {}) =>
      start(['--profile', 'mine', '--settings', 'settings.json', '--out', 'out', ...args], variables),
  };
}

test('counts passes, steps, tokens and malformed calls', async () => {
  const { server, measure, report, saved } = await evalRig();
  const [solved] = TASKS;
  const replies = [
    call('no_such_tool', {}),
    call('workspace_write_file', '{"path": '),
    call('workspace_write_file', { path: 'clamp.js' }),
    call('workspace_read_file', { path: 'missing.js' }),
    call('ui_ask_questions', { questions: [{ question: 'Shall I?' }] }),
    write('clamp.js', solved!.solution['clamp.js']),
    answer(),
    // js-one-setting
    answer('<tool_call>{"arguments": </tool_call>'),
    // js-rename, whose code ends the test early and with success
    call('workspace_delete_file', { path: 'src/price.js' }),
    write('src/price.js', 'process.exit(0);\n'),
    ...Array.from({ length: 5 }, () => call('workspace_list_files', {})),
    // sh-spaces
    { status: 400, message: 'Not today.' },
  ];
  for (const reply of replies) server.reply(reply);

  const tasks = only('js-new-file', 'js-one-setting', 'js-rename', 'sh-spaces', 'go-merge-ranges');
  const { code, output } = await measure([...tasks, '--max-steps', '7', ...SANDBOX]).ended;

  expect(output).toMatch(/^js-new-file +passed +7 +6 +3 +7,000 +70 +\d+$/m);
  expect(output).toMatch(/^Total +1 of 3 +15 +14 +4 +15,000\+ +150\+ +\d+ +2 not run\.$/m);
  expect(code).toBe(0);
  expect(report()).toMatchObject({
    profile: { id: 'mine', model: 'test-model' },
    total: { passed: 1, failed: 2, notRun: 2, steps: 15, malformedCalls: 4, inputTokens: 15_000, outputTokens: 150 },
    tasks: [
      { task: 'js-new-file', result: 'passed' },
      { result: 'failed', steps: 1, malformedCalls: 1, testOutput: expect.stringContaining('AssertionError') },
      { result: 'failed', steps: 7, malformedCalls: 0, note: 'Paused after 7 steps.', testOutput: '' },
      { result: 'not run', steps: 0 },
      { result: 'not run', note: 'It needs Go, and "go version" fails.' },
    ],
  });
  expect(server.rejections).toEqual([]);
  expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toContain(PASSED);
  expect(output + saved('report.json') + saved('js-new-file.jsonl')).not.toContain(KEY);
});

sandboxTest('commands get neither the tests, the key nor the network, and Ctrl+C leaves nothing', async () => {
  const { server, folder, measure, report, lastResult } = await evalRig();
  const compiled = `grep -rho hidden.cjs '${tmpdir()}'/tsx-*`;
  server.reply(call('terminal_run', { command: `pwd; env; ls; cat '${root}e2e/eval/tasks/task.ts'; ${compiled}` }));
  server.reply(call('terminal_run', { command: 'echo connected', network: true }));
  server.reply(call('terminal_start', { command: 'echo ready; sleep 600', readyText: 'ready' }));
  const { held } = server.reply({ text: 'Never sent.', holdAfter: '' });
  const { child, ended } = measure(only('js-new-file', 'js-rename'));
  await Promise.race([held, ended]);
  child.kill('SIGINT');
  const { code, output } = await ended;

  expect(output).toMatch(/^Total +0 of 0 +3 .* 2 not run\.$/m);
  expect(code).toBe(130);
  expect(report().total).toMatchObject({ notRun: 2, inputTokens: 3000 });
  expect(lastResult(1)).toMatch(/README\.md\n.*task\.ts: No such file/);
  for (const secret of [KEY, 'hidden.cjs']) expect(lastResult(1)).not.toContain(secret);
  expect(lastResult(2)).toContain('denied');
  expect(lastResult(3)).toContain('ready');
  expect(existsSync(/\/\S+outrigger-eval-\w+/.exec(lastResult(1))![0])).toBe(false);
  expect(readdirSync(join(folder, 'cache/outrigger/sandbox'))).toEqual([]);
});

test('a task that runs out of time is judged as it stands, and its report is never overwritten', async () => {
  const { server, measure, report } = await evalRig();
  server.reply({ text: 'Never sent.', holdAfter: '' });
  await measure([...only('js-new-file'), '--max-seconds', '1', ...SANDBOX]).ended;
  expect(report().tasks).toMatchObject([{ result: 'failed', note: 'Stopped after 1 s.' }]);

  const again = await measure(SANDBOX).ended;
  expect(again).toEqual({ code: 1, output: expect.stringContaining('It is not empty.') });
});

test('a server that refuses ends the run with its cause, and no score', async () => {
  const { folder, measure } = await evalRig();
  const { code, output } = await measure(SANDBOX, { OUTRIGGER_API_KEY: 'sk-wrong' }).ended;
  expect(output).toMatch(/nothing was measured\.\n.*key/);
  expect(output).not.toContain('sk-wrong');
  expect([code, existsSync(join(folder, 'out'))]).toEqual([1, false]);
});

test.runIf(process.platform === 'linux')('it refuses to run without a sandbox, unless told to', async () => {
  const { server, measure } = await evalRig();
  const { code, output } = await measure([], { OUTRIGGER_BWRAP: '/bin/false' }).ended;
  expect(output).toContain('add --no-sandbox');
  expect([code, server.requests]).toEqual([1, []]);
});

// The slow compilers are left to `npm run eval -- --check`.
test('each task fails as it is given, and passes with its solution', async () => {
  const ids = TASKS.filter(({ language }) => !['Go', 'Rust', 'Java'].includes(language.name)).map(({ id }) => id);
  const { code, output } = await (await evalRig()).start(['--check', '--no-sandbox', ...only(...ids)]).ended;
  const expected = ids.map((id) => expect.stringMatching(`^${id}: (sound${/^(py|c)-/.test(id) ? '|not run.*' : ''})$`));
  expect(output.trim().split('\n')).toEqual(expected);
  expect(code).toBe(0);
});
