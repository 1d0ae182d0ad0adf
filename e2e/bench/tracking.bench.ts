import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { button, enter, expectEnding, settingsFor } from '../specs/support/chat';
import { describePairs, median, repeat, report } from './support/figures';
import { test } from './support/fixtures';
import { now, type Model } from './support/model';

const FOLDERS = 1000;
const FILES_IN_FOLDER = 20;
const FILE_BYTES = 4096;
const COMMANDS = 6;

test('tracking what commands change', async ({ launch, model }) => {
  const vscode = await launch({
    files: { '.gitignore': 'node_modules\n*.log\n' },
    settings: {
      ...settingsFor(model),
      'outrigger.terminal.sandbox': 'off',
      'outrigger.verification.enabled': false,
      'files.watcherExclude': { '**': true },
    },
  });

  /** A window's first command copies every file. */
  async function inNewWindow(): Promise<{ first: number; later: number }> {
    await vscode.reload();
    await vscode.openChat();
    await expectEnding(vscode, 'All run.');
    const [[first, ...later]] = await Promise.all([runCommands(model, COMMANDS), enter(vscode, 'Run.')]);
    await expectEnding(vscode, 'All run.');
    return { first: first!, later: median(later) };
  }

  await vscode.openChat();
  const allowing = runCommands(model, 1);
  await enter(vscode, 'Run.');
  await button(vscode, 'Always allow in this folder').click();
  await button(vscode, 'Any that starts with “touch changed”').click();
  await allowing;
  await expectEnding(vscode, 'All run.');
  const empty = await repeat(inNewWindow);

  for (let folder = 0; folder < FOLDERS; folder++) {
    const path = join(vscode.folder, `package${folder % 25}`, `module${folder}`);
    await mkdir(path, { recursive: true });
    const names = Array.from({ length: FILES_IN_FOLDER }, (_, file) => `file${file}.ts`);
    await Promise.all(names.map((name) => writeFile(join(path, name), `// ${folder} ${name}\n`.padEnd(FILE_BYTES))));
  }
  const full = await repeat(inNewWindow);

  for (const which of ['first', 'later'] as const) {
    const pairs = full.map((run, index): [number, number] => [run[which], empty[index]![which]]);
    report({
      measure: `What 20,000 files add to ${which === 'first' ? 'a window’s first command' : 'each later command'}`,
      unit: 'ms',
      values: pairs.map(([large, small]) => large - small),
      detail: describePairs(pairs, 'ms'),
    });
  }
});

/** Each command creates one file. Returns the times from each reply's end until the next request has arrived. */
async function runCommands(model: Model, count: number): Promise<number[]> {
  let exchange = await model.nextRequest();
  const times: number[] = [];
  while (times.length < count) {
    const name = crypto.randomUUID();
    const call = { name: 'terminal_run', arguments: JSON.stringify({ command: `touch changed ${name}` }) };
    exchange.send({ tool_calls: [{ index: 0, id: name, type: 'function', function: call }] });
    const endedAt = now();
    exchange.end('tool_calls');
    exchange = await model.nextRequest();
    if (!String(exchange.body).includes(`created \\"${name}\\"`)) throw new Error('The command was not tracked.');
    times.push(exchange.at - endedAt);
  }
  exchange.send({ content: 'All run.' });
  exchange.end('stop');
  return times;
}
