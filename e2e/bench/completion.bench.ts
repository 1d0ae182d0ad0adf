import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { VsCode } from '../harness';
import { settingsFor } from '../specs/support/chat';
import { askAtLineEnd, ghostText, suggestionStatus } from '../specs/support/completion';
import { describePairs, median, repeat, report } from './support/figures';
import { expect, test } from './support/fixtures';
import type { Model } from './support/model';

const KEYS = 5;
/** Keys further apart than a second set no pace, so each waits only the delay of the setting. */
const STOP_MS = 1000;

const CASES = [
  { name: 'a 100-line file', lines: 100, delayMs: 350, limit: 10 },
  { name: 'a 50,000-line file', lines: 50_000, delayMs: 350, limit: 10 },
  { name: 'a 50,000-line file with no delay', lines: 50_000, delayMs: 0 },
];

for (const { name, lines, delayMs, limit } of CASES) {
  test(`a completion in ${name}`, async ({ launch, model, host }) => {
    const text = Array.from({ length: lines }, (_, index) => `total_${index} = add(total, ${index})\n`).join('');
    const vscode = await launch({
      files: { 'src/app/main.txt': text, '.gitignore': 'dist/\n' },
      settings: {
        ...settingsFor(model),
        'outrigger.completion.enabled': true,
        'outrigger.completion.delayMs': delayMs,
        'editor.quickSuggestions': { other: 'off' },
      },
      extensions: [join(__dirname, 'companion')],
    });
    await expect(suggestionStatus(vscode)).toHaveText('On');
    await vscode.openFile('src/app/main.txt');
    await vscode.page.keyboard.press('Control+G');
    await vscode.quickInput.fill(`:${lines / 2}:99`);
    await vscode.quickInput.press('Enter');

    const [first] = await Promise.all([model.nextRequest(), askAtLineEnd(vscode)]);
    first.end('stop');
    await pause(STOP_MS);
    const { body } = await timeKeys(vscode, model, 2);
    const request = { url: `${model.origin}/v1/chat/completions`, body, delayMs };
    await writeFile(join(vscode.folder, 'completion.json'), JSON.stringify(request));
    async function timeSide(status: 'On' | 'Off'): Promise<number> {
      await vscode.runCommand('Outrigger: Toggle Inline Completions');
      await expect(suggestionStatus(vscode)).toHaveText(status);
      await vscode.runCommand('Bench: Toggle Completions');
      await pause(STOP_MS);
      return (await timeKeys(vscode, model, KEYS)).ms;
    }
    const pairs = await repeat(async (): Promise<[number, number]> => {
      const bare = await timeSide('Off');
      return [await timeSide('On'), bare];
    });

    report({
      measure: `A completion above a bare request, in ${name}, ${host === 'node' ? 'Node' : 'Web Worker'} host`,
      unit: 'ms',
      limit,
      values: pairs.map(([product, bare]) => product - bare),
      detail: describePairs(pairs, 'ms'),
    });
  });
}

/** The median time from a key until its ghost text is in the page, and the last request's body. */
async function timeKeys(vscode: VsCode, model: Model, count: number): Promise<{ ms: number; body: string }> {
  const times: number[] = [];
  let body = '';
  while (times.length < count) {
    const watch = await vscode.page.evaluateHandle(watchForGhostText);
    const [exchange] = await Promise.all([model.nextRequest(), vscode.page.keyboard.press('x')]);
    exchange.send({ content: ' + 1' });
    exchange.end('stop');
    body = String(exchange.body);
    times.push(await watch.evaluate(({ elapsed }) => elapsed));
    await vscode.page.keyboard.press('Escape');
    await expect(ghostText(vscode)).toHaveCount(0);
    await pause(STOP_MS);
  }
  return { ms: median(times), body };
}

function watchForGhostText(): { elapsed: Promise<number> } {
  let pressedAt = 0;
  addEventListener('keydown', () => (pressedAt = performance.now()), { capture: true, once: true });
  const elapsed = new Promise<number>((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector('.ghost-text-decoration')) return;
      observer.disconnect();
      resolve(performance.now() - pressedAt);
    }).observe(document.querySelector('.view-lines')!, { childList: true, subtree: true });
  });
  return { elapsed };
}
