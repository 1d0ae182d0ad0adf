import { readFileSync } from 'node:fs';
import type { VsCode } from '../harness';
import { button, enter, expectEnding, settingsFor } from '../specs/support/chat';
import { describePairs, median, repeat, report } from './support/figures';
import { expect, test } from './support/fixtures';
import { now, type Model } from './support/model';

const COMMANDS = 10;
const FLOOD = 'yes 0123456789012345678901234567890123456789012345678 | head -c 600000000';

/** Has the model run each command in turn. A time lasts from its call until its result has arrived. */
async function runAll(vscode: VsCode, model: Model, commands: string[]): Promise<{ times: number[]; last: string }> {
  await vscode.runCommand('Outrigger: New Chat');
  await expect(vscode.chat.getByRole('article')).toHaveCount(0);
  let [exchange] = await Promise.all([model.nextRequest(), enter(vscode, 'Go')]);
  const times: number[] = [];
  for (const [step, command] of commands.entries()) {
    const call = { name: 'terminal_run', arguments: JSON.stringify({ command, timeoutSeconds: 300 + step }) };
    exchange.send({ tool_calls: [{ index: 0, id: `call_${step}`, type: 'function', function: call }] });
    const endedAt = now();
    exchange.end('tool_calls');
    exchange = await model.nextRequest();
    times.push(exchange.at - endedAt);
  }
  exchange.send({ content: 'All run.' });
  exchange.end('stop');
  await expectEnding(vscode, 'All run.');
  return { times, last: JSON.parse(String(exchange.body)).messages.at(-1).content };
}

async function allowExactly(vscode: VsCode): Promise<void> {
  await button(vscode, 'Always allow in this folder').click();
  await button(vscode, 'This exact command').click();
}

for (const count of [10, 10_000]) {
  test(`a command among ${count} files`, async ({ launch, model }) => {
    const paths = Array.from({ length: count }, (_, n) => `src/${Math.floor(n / 100)}/${Math.floor(n / 10)}/${n}.txt`);
    const vscode = await launch({
      files: Object.fromEntries(paths.map((path) => [path, 'text'])),
      settings: { ...settingsFor(model), 'outrigger.toolApprovalMode': 'auto', 'outrigger.terminal.sandbox': 'off' },
    });
    await vscode.openChat();
    const command = 'echo $PPID';
    await Promise.all([runAll(vscode, model, [command]), allowExactly(vscode)]);

    async function timeWith(sandbox: 'required' | 'off'): Promise<number> {
      await vscode.updateSettings({ 'outrigger.terminal.sandbox': sandbox });
      const { times, last } = await runAll(vscode, model, Array<string>(COMMANDS).fill(command));
      // In the sandbox, the shell's parent is the first process.
      expect(/^Exit code 0\.\n1$/m.test(last)).toBe(sandbox === 'required');
      return median(times);
    }
    const pairs = await repeat(async (): Promise<[number, number]> => [
      await timeWith('required'),
      await timeWith('off'),
    ]);
    report({
      measure: `Time that the sandbox adds to a command, among ${count.toLocaleString('en')} files`,
      unit: 'ms',
      values: pairs.map(([inside, outside]) => inside - outside),
      detail: describePairs(pairs, 'ms'),
    });
  });
}

test('600 MB of output', async ({ launch, model }) => {
  const settings = { ...settingsFor(model), 'outrigger.toolApprovalMode': 'auto', 'outrigger.terminal.sandbox': 'off' };
  const vscode = await launch({ settings });
  await vscode.openChat();
  const [{ last }] = await Promise.all([runAll(vscode, model, ['echo $PPID']), allowExactly(vscode)]);
  const status = `/proc/${/^\d+$/m.exec(last)![0]}/status`;
  const resident = () => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(status, 'utf8'))![1]) / 1024;
  await vscode.updateSettings({ 'outrigger.terminal.sandbox': 'required' });
  const before = resident();

  const runs = await repeat(async () => {
    let peak = 0;
    const sampling = setInterval(() => (peak = Math.max(peak, resident())), 10);
    const flood = await runAll(vscode, model, [FLOOD]).finally(() => clearInterval(sampling));
    expect(flood.last).toMatch(/^Exit code 0\.\n0123/);
    return { peak, time: flood.times[0]! };
  });
  report({
    measure: 'Host memory that 600 MB of output add',
    unit: 'MB',
    values: runs.map(({ peak }) => peak - before),
    detail: describePairs(
      runs.map(({ peak }) => [peak, before]),
      'MB',
    ),
  });
  report({ measure: 'Time to read 600 MB of output', unit: 'ms', values: runs.map(({ time }) => time) });
});
