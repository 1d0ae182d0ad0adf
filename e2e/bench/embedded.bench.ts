import { readFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { build, defaultClientConditions } from 'vite';
import type { Prompt } from '../../shared/embedded';
import type { VsCode } from '../harness';
import { ensureOnnxModel } from '../models/onnx';
import { button, enter, expect, messageBox } from '../specs/support/chat';
import { answerQuestion, embeddedSettings, test } from '../specs/support/embedded';
import { serveSite } from '../standalone/site';
import { repeat, reportLongest, reportRatio } from './support/figures';
import { timeMainThread } from './support/trace';

const TOKENS = 60;
const PATIENCE = { timeout: 300_000 };

test('an embedded model against its bare runtime', async ({ launch, startHub, browser }, testInfo) => {
  test.setTimeout(3_600_000);
  const { name, revision, dtype, files } = await ensureOnnxModel();
  // Both sides then write the same text, of the same length.
  const own = JSON.parse(readFileSync(files['generation_config.json']!.path, 'utf8'));
  const fixed = Buffer.from(JSON.stringify({ ...own, do_sample: false, min_new_tokens: TOKENS }));
  const hub = await startHub({ [name]: { revision, files: { ...files, 'generation_config.json': fixed } } });
  const bare = await buildBareWorker(testInfo.outputPath('bare'));

  const profile = { id: 'real', model: name, revision, dtype, reservedOutputTokens: TOKENS, reasoningEffort: 'none' };
  const vscode = await launch({ noFolder: true, settings: embeddedSettings(hub, profile) });
  await vscode.openChat();
  await enter(vscode, 'Hello.');
  await answerQuestion(vscode, 'Download');
  await expect(vscode.chat.getByRole('heading', { name: /output limit/ })).toBeVisible(PATIENCE);

  const runs = await repeat(async () => {
    const { ms, messages, longestTask } = await timeProduct(vscode);
    const bareMs = await timeBare(browser, bare, { hub: hub.origin, name, revision, dtype, messages, tokens: TOKENS });
    return { longestTask, speeds: [bareMs, ms].map((time) => (1000 * (TOKENS - 1)) / time) as [number, number] };
  });
  const speeds = runs.map((run) => run.speeds);
  reportRatio(`The bare runtime’s speed with ${name}, against the chat’s`, 'tokens/s', speeds, 1.11);
  reportLongest('typing beside an embedded model', runs);
});

/** From the reply's first text on screen until the turn has ended, with the user typing all the while. */
async function timeProduct(vscode: VsCode) {
  const { chat, page } = vscode;
  await enter(vscode, '/new');
  await expect(chat.getByRole('article')).toHaveCount(0);
  const watched = messageBox(vscode).evaluate(watchReply, undefined, { timeout: 0 });
  await enter(vscode, 'Write a long story about a canoe.');
  await expect(chat.locator('.row-reply')).toBeVisible(PATIENCE);

  let isOver = false;
  void watched.finally(() => (isOver = true));
  const { longestTask } = await timeMainThread(page, async () => {
    while (!isOver) await page.keyboard.type('and then ', { delay: 150 });
  });
  await expect(messageBox(vscode)).toHaveValue(/^(and then )+$/);
  await expect(button(vscode, 'Send')).toBeVisible();
  return { ...(await watched), longestTask };
}

/** Runs in the chat's page. */
function watchReply(): Promise<{ ms: number; messages: Prompt['messages'] }> {
  let messages: Prompt['messages'] = [];
  addEventListener('message', ({ data }) => (messages = data.data?.call?.params?.messages ?? messages));
  let startedAt: number | undefined;
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.querySelector('.row-reply')) startedAt ??= performance.now();
      if (!startedAt || !document.querySelector('.row-notice')) return;
      observer.disconnect();
      resolve({ ms: performance.now() - startedAt, messages });
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
}

async function buildBareWorker(outDir: string): Promise<string> {
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions] },
    build: {
      outDir,
      rolldownOptions: { input: join(__dirname, 'baselines/bare-model.ts'), output: { entryFileNames: 'bare.js' } },
      modulePreload: false,
    },
  });
  for (const ending of ['mjs', 'wasm']) {
    const file = `ort-wasm-simd-threaded.${ending}`;
    await cp(join('node_modules/onnxruntime-web/dist', file), join(outDir, file));
  }
  return outDir;
}

async function timeBare(browser: Browser, folder: string, order: object): Promise<number> {
  const site = await serveSite(folder, () => {});
  const page = await browser.newPage();
  // Any page of the site but the chat's, whose policy allows no such worker.
  await page.goto(`${site.url}/dark-modern.css`);
  const ms = await page.evaluate((data) => {
    const worker = new Worker('/ui/bare.js', { type: 'module' });
    worker.postMessage({ ...data, runtime: `${location.origin}/ui/` }, []);
    return new Promise<number>((resolve) => worker.addEventListener('message', (event) => resolve(event.data)));
  }, order);
  await page.close();
  await site.close();
  return ms;
}
