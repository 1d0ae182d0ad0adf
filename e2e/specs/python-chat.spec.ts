import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { runAxe } from '../pages/support/axe';
import type { ReceivedRequest } from '../servers/script';
import { button, enter, expect, expectEnding, feed, messageBox, settingsFor, test } from './support/chat';

const SALES = 'city,amount\nOslo,30\nLima,25\nOslo,50\n<b>Pune</b>,40\nLima,35\n';
const TOTALS = 'city,total\nOslo,80\nLima,60\n<b>Pune</b>,40\n';
const [WIDTH, BAR] = [320, 40];

const ANALYSIS = `import csv, struct, zlib
from collections import Counter
from browser_python import artifact, emit

totals = Counter()
for sale in csv.DictReader(open("/inputs/data/sales.csv")):
    totals[sale["city"]] += int(sale["amount"])
emit([{"city": city, "total": total} for city, total in totals.items()], name="Totals")

with open("/tmp/totals.csv", "w") as file:
    csv.writer(file, lineterminator="\\n").writerows([("city", "total"), *totals.items()])
artifact("/tmp/totals.csv", "text/csv", "totals.csv")

def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

def line(length):
    return b"\\0" + (bytes([0, 96, 160]) * length).ljust(3 * ${WIDTH}, b"\\xff")

pixels = b"".join(line(0) * 8 + line(3 * total) * ${BAR - 16} + line(0) * 8 for total in totals.values())
header = struct.pack(">IIBBBBB", ${WIDTH}, ${BAR} * len(totals), 8, 2, 0, 0, 0)
with open("/tmp/chart.png", "wb") as file:
    file.write(b"\\x89PNG\\r\\n\\x1a\\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))
artifact("/tmp/chart.png", "image/png", "chart.png")
`;

const call = (name: string, input: object) => ({ calls: [{ name, arguments: input }], pieceLength: 1000 });

function lastResult({ body }: ReceivedRequest): string {
  return (body.messages as { role: string; content: string }[]).findLast(({ role }) => role === 'tool')!.content;
}

/** Read from the PNG's own pixels. */
function barLengths(png: Buffer): number[] {
  expect(png.toString('latin1', 0, 8)).toBe('\x89PNG\r\n\x1a\n');
  const pixels = inflateSync(png.subarray(png.indexOf('IDAT') + 4));
  const lineBytes = 1 + 3 * WIDTH;
  return [0.5, 1.5, 2.5].map((bar) => (pixels.subarray(bar * BAR * lineBytes).indexOf(0xff) - 1) / 3);
}

test('the agent analyses a CSV in Python, and the results are saved @extra', async ({ launch, startServer }) => {
  test.slow(true, 'Pyodide starts three times.');
  const server = await startServer();
  const files = { 'data/sales.csv': SALES, 'chart.png': 'an older chart' };
  const vscode = await launch({ files, settings: settingsFor(server) });
  const { chat, page } = vscode;
  const box = (name: string) => chat.getByRole('group', { name, exact: true });
  const expectAccessible = async () =>
    expect(await runAxe((await (await messageBox(vscode).elementHandle())!.ownerFrame())!)).toEqual([]);
  const exists = (path: string) => existsSync(join(vscode.folder, path));

  async function expectResults(): Promise<void> {
    const cells = chat.getByRole('table', { name: 'Totals, 3 rows' }).getByRole('cell');
    await expect(cells).toHaveText(['Oslo', '80', 'Lima', '60', '<b>Pune</b>', '40']);
    const colourOfBar = (canvas: HTMLCanvasElement) => [...canvas.getContext('2d')!.getImageData(200, 20, 1, 1).data];
    const picture = chat.getByRole('img', { name: 'chart.png, a picture made by Python' }).locator('canvas');
    await expect.poll(() => picture.evaluate(colourOfBar)).toEqual([0, 96, 160, 255]);
    await expect(feed(vscode).locator('canvas')).toHaveCount(1);
  }

  await vscode.openChat();

  await test.step('the agent finds the tools, and the user sees what will run', async () => {
    server.reply(call('tools_search', { query: 'python' }));
    server.reply(call('python_run_code', { code: ANALYSIS, files: ['data/sales.csv'] }));
    server.reply((request) => {
      const artifacts = [...lastResult(request).matchAll(/artifactId (\S+): (\S+)/g)].map(([, artifactId, name]) => ({
        artifactId,
        workspacePath: `out/${name}`,
      }));
      return call('python_save_artifacts', { artifacts });
    });
    server.reply({ text: 'Oslo sold the most.' });
    await enter(vscode, 'Total the sales by city');
    await expect(box('Python code')).toHaveText(ANALYSIS);
    await expect(feed(vscode).getByRole('definition')).toHaveText(['data/sales.csv', '30 s']);
    expect(JSON.stringify(server.requests[0]!.body.tools)).not.toContain('python_run_code');
    expect(JSON.stringify(server.requests[1]!.body.tools)).toContain('python_run_code');
    await expectAccessible();
    await button(vscode, 'Allow once').click();
  });

  await test.step('its files are written only after a second approval', async () => {
    await expect(feed(vscode)).toContainText('out/chart.png new file, binary, 1 KB', { timeout: 90_000 });
    await expect(box('Changes to out/totals.csv')).toContainText('Oslo,80');
    expect(exists('out')).toBe(false);
    await button(vscode, 'Allow once').click();
    await expectEnding(vscode, 'Oslo sold the most.');
    expect(await vscode.readFile('out/totals.csv')).toBe(TOTALS);
    expect(barLengths(await vscode.readFile('out/chart.png', 'bytes'))).toEqual([240, 180, 120]);
    await expectResults();
    await expectAccessible();
  });

  await test.step('after a reload the card is the same, and Save asks before it replaces a file', async () => {
    await vscode.reload();
    await vscode.openChat();
    await expectResults();
    const save = button(vscode, 'Save chart.png');
    await save.press('Enter');
    const path = chat.getByRole('textbox', { name: 'Path' });
    await expect(path).toBeFocused();
    await expect(path).toHaveValue('chart.png');
    await page.keyboard.press('Enter');
    const question = chat.getByRole('alertdialog', { name: 'Replace the file?' });
    await expect(question.getByRole('button', { name: 'Cancel' })).toBeFocused();
    await expectAccessible();
    expect(await vscode.readFile('chart.png')).toBe('an older chart');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await expect(feed(vscode)).toContainText('Saved to chart.png');
    await expect(save).toBeFocused();
    expect(await vscode.readFile('chart.png', 'bytes')).toEqual(await vscode.readFile('out/chart.png', 'bytes'));
  });

  await test.step('each save can be taken back', async () => {
    await button(vscode, 'Changes: 3 files').click();
    await expect(chat.getByRole('list', { name: 'Files' })).toContainText('out/chart.png new, binary');
    await button(vscode, 'Undo: Save chart.png').click();
    await expect.poll(() => vscode.readFile('chart.png')).toBe('an older chart');
    await chat.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
    await chat.getByRole('button', { name: /^Revert: / }).click();
    await expect(feed(vscode)).toContainText('Reverted');
    expect(['out/totals.csv', 'out/chart.png'].filter(exists)).toEqual([]);
  });

  await test.step('an endless loop shows its output and is stopped, and the next run starts clean', async () => {
    server.reply(
      call('python_run_code', { code: 'left = 1\nprint("round", left)\nwhile True: pass', timeoutSeconds: 600 }),
    );
    await enter(vscode, 'Loop');
    await button(vscode, 'Allow once').click();
    await expect(box('Output')).toHaveText('round 1', { timeout: 90_000 });
    await button(vscode, 'Stop').click();
    await expect(button(vscode, 'Send')).toBeVisible();

    server.reply(call('python_run_code', { code: 'print(6 * 7)\nleft' }));
    server.reply({ text: 'It is gone.' });
    await enter(vscode, 'What is left?');
    await button(vscode, 'Allow once').click();
    await expect(box('Error')).toContainText(/line 2.*NameError: name 'left' is not defined/s, { timeout: 90_000 });
    await expectEnding(vscode, 'It is gone.');
    await expect(box('Output')).toHaveText('42');
    await expectAccessible();
  });

  expect(server.rejections).toEqual([]);
});
