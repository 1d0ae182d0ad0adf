import { readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { VsCode } from '../harness';
import { settingsFor } from '../specs/support/chat';
import type { ChatPage } from '../standalone';
import { bytesBeforeMessageBox } from './support/bundle-sizes';
import { repeat, report, reportRatio } from './support/figures';
import { expect, load, test } from './support/fixtures';

/** VS Code goes on starting for a while after it is ready. */
const QUIET_MS = 1500;

interface Facts {
  heap: number;
  storage: string;
  modules: string[];
}

test('opening a chat in VS Code', async ({ launch, model, copyChat }) => {
  const vscode = await launch({ settings: settingsFor(model), extensions: [join(__dirname, 'companion')] });
  const { storage, modules } = await probeOnceActive(vscode);
  // The first webview of a browser profile also installs a service worker.
  await timeOpening(vscode, 'Control+Alt+U', ['textarea']);

  async function openChat(messages: number) {
    await copyChat(messages, storage);
    const before = (await restart(vscode)).heap;
    const lastRow = `article[aria-posinset="${messages > 100 ? messages + 1 : messages}"] pre`;
    const selectors = ['textarea:enabled', '.composer textarea', lastRow];
    const [box, composer, rows] = await timeOpening(vscode, 'Control+Alt+O', selectors);
    const { heap } = await probe(vscode);
    return { box: box!, composer: composer!, rows: rows!, heap: heap / 1e6, added: (heap - before) / 1e6 };
  }
  async function openBare() {
    await restart(vscode);
    return (await timeOpening(vscode, 'Control+Alt+U', ['textarea']))[0]!;
  }
  // The first opening fills the browser's caches. After it the two chats take turns to go first.
  await openChat(100);
  const runs = await repeat(async (index) => {
    const sizes = index % 2 === 0 ? [100, 100_000] : [100_000, 100];
    const opened = [await openChat(sizes[0]!), await openChat(sizes[1]!)];
    return { short: opened[index % 2]!, long: opened[1 - (index % 2)]!, bare: await openBare() };
  });

  reportRatio(
    'Open Chat to a usable message box, against a bare textarea',
    'ms',
    runs.map(({ short, bare }) => [short.box, bare]),
    1.5,
  );
  reportRatio(
    '… to the whole composer, with its suggestions and Send',
    'ms',
    runs.map(({ short, bare }) => [short.composer, bare]),
  );
  reportRatio(
    'Opening 100,000 messages, against 100: time',
    'ms',
    runs.map(({ long, short }) => [long.rows, short.rows]),
    1.5,
  );
  reportRatio(
    '… host heap',
    'MB',
    runs.map(({ long, short }) => [long.heap, short.heap]),
    1.5,
  );
  reportRatio(
    '… what opening adds to the host heap',
    'MB',
    runs.map(({ long, short }) => [long.added, short.added]),
  );
  const kilobytes = await Promise.all(modules.map(async (path) => (await stat(path)).size / 1000));
  const evaluated = kilobytes.reduce((sum, size) => sum + size);
  report({ measure: 'JavaScript evaluated at activation, Node host', unit: 'KB', limit: 300, values: [evaluated] });
});

test('opening a chat on its own page', async ({ withChat }) => {
  const pairs = await repeat(async (): Promise<[number, number]> => [
    await withChat(100_000, heapOf),
    await withChat(100, heapOf),
  ]);
  reportRatio('Webview heap with 100,000 messages, against 100', 'MB', pairs, 1.5);
  const values = [bytesBeforeMessageBox() / 1000];
  report({ measure: 'JavaScript before the message box works, gzipped', unit: 'KB', limit: 120, values });
});

async function heapOf({ page, site }: ChatPage): Promise<number> {
  await load(page, site.url);
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  return (await session.send('Runtime.getHeapUsage')).usedSize / 1e6;
}

async function probe(vscode: VsCode): Promise<Facts> {
  const file = join(vscode.folder, 'probe.json');
  await rm(file, { force: true });
  await vscode.runCommand('Bench: Probe');
  await expect(async () => JSON.parse(await readFile(file, 'utf8'))).toPass({ intervals: [100], timeout: 15_000 });
  return JSON.parse(await readFile(file, 'utf8'));
}

async function probeOnceActive(vscode: VsCode): Promise<Facts> {
  await expect.poll(async () => (await probe(vscode)).modules).not.toEqual([]);
  const facts = await probe(vscode);
  await pause(QUIET_MS);
  return facts;
}

/** Gives a new window and a new extension host, with no webview. */
async function restart(vscode: VsCode): Promise<Facts> {
  await vscode.runCommand('View: Toggle Secondary Side Bar Visibility');
  await vscode.reload();
  const facts = await probeOnceActive(vscode);
  await expect(vscode.page.locator('iframe.webview')).toHaveCount(0);
  return facts;
}

/** The time from a key press to the first frame in which the webview holds each selector's element. */
async function timeOpening({ page }: VsCode, key: string, selectors: string[]): Promise<number[]> {
  const watch = await page.evaluateHandle((wanted) => {
    // In code-server a webview has the workbench's origin.
    const inside = (outer: Document | null | undefined, frame: string) =>
      outer?.querySelector<HTMLIFrameElement>(frame)?.contentDocument;
    const pressed = new Promise<number>((resolve) =>
      addEventListener('keydown', (event) => event.code.startsWith('Key') && resolve(event.timeStamp), true),
    );
    const times = wanted.map(async (selector) => {
      const start = await pressed;
      while (!inside(inside(document, 'iframe.webview'), '#active-frame')?.querySelector(selector)) {
        if (performance.now() - start > 15_000) throw new Error(`The webview never held ${selector}.`);
        await new Promise(requestAnimationFrame);
      }
      return performance.now() - start;
    });
    return { times };
  }, selectors);
  await page.keyboard.press(key);
  return watch.evaluate(({ times }) => Promise.all(times));
}
