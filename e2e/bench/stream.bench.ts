import { execFileSync } from 'node:child_process';
import type { Browser } from '@playwright/test';
import type { ChatPage } from '../standalone';
import { serveSite } from '../standalone/site';
import { BATCH_MS } from '../../extension/core/chat/row-feed';
import { repeat, report, reportLongest, reportRatio } from './support/figures';
import { expect, load, test } from './support/fixtures';
import { now, type Model } from './support/model';
import { ask, countBytes, replyThrough, timeAnswer, type StreamTime } from './support/streaming';
import { answer, PACE } from './workload/workload';

const STREAM_MS = (answer().length / PACE.characters / PACE.perSecond) * 1000;
const THREE_FRAMES_MS = 50;

test('streaming the standard answer', async ({ browser, model, withChat }, testInfo) => {
  const baselines = testInfo.outputPath('baselines');
  execFileSync('npx', ['vite', 'build', '--config', 'e2e/bench/baselines/vite.config.mts', '--outDir', baselines]);
  const runs = await repeat(async () => ({
    short: await withChat(10, (chat) => timeProduct(chat, model)),
    long: await withChat(100_000, (chat) => timeProduct(chat, model)),
    streamdown: await timeBaseline(browser, baselines, 'streamdown'),
    batched: await timeBaseline(browser, baselines, 'streamdown', BATCH_MS),
    plain: await timeBaseline(browser, baselines, 'react-markdown'),
  }));

  type Name = keyof (typeof runs)[number];
  const totals = (a: Name, b: Name) => runs.map((run): [number, number] => [run[a].total, run[b].total]);
  reportRatio('Main-thread time to stream the answer, against streamdown', 'ms', totals('short', 'streamdown'), 0.25);
  reportRatio('… against streamdown fed in the host’s batches', 'ms', totals('short', 'batched'));
  reportRatio('… against react-markdown with shiki', 'ms', totals('short', 'plain'));
  const shares = runs.map(({ short }) => (100 * short.total) / STREAM_MS);
  report({ measure: '… as a share of the stream’s length', unit: '%', limit: 12, values: shares });
  reportRatio('… in a 100,000-message chat, against 10 messages', 'ms', totals('long', 'short'), 1.2);
  const delays = runs.map(({ short }) => short.delay);
  report({ measure: 'Delay of the last words', unit: 'ms', limit: THREE_FRAMES_MS, values: delays });
  reportLongest(
    'streaming',
    runs.map(({ long }) => long),
  );
  const size = Buffer.byteLength(answer()) / 1000;
  const bytes = (name: 'posted' | 'stored') => runs.map(({ long }): [number, number] => [long[name] / 1000, size]);
  reportRatio('Bytes posted to the webview, against the answer', 'KB', bytes('posted'), 4);
  reportRatio('Bytes stored, against the answer', 'KB', bytes('stored'), 4);
});

async function timeProduct(chat: ChatPage, model: Model) {
  await load(chat.page, chat.site.url);
  let time!: StreamTime;
  const bytes = await countBytes(chat, async () => {
    time = await timeAnswer(chat.page, replyThrough(await ask(chat, model)));
  });
  await expectHighlighted(chat.page);
  return { ...time, ...bytes };
}

async function timeBaseline(browser: Browser, folder: string, name: string, batchMs = 0): Promise<StreamTime> {
  const site = await serveSite(folder, () => {});
  const page = await browser.newPage({ viewport: { width: 420, height: 800 } });
  await load(page, `${site.url}/#${name}`);
  let [text, postedAt] = ['', 0];
  const time = await timeAnswer(page, (piece, isLast) => {
    text += piece;
    if (!isLast && now() < postedAt + batchMs) return;
    site.post({ text, isStreaming: !isLast });
    [text, postedAt] = ['', now()];
  });
  await expectHighlighted(page);
  await page.close();
  await site.close();
  return time;
}

async function expectHighlighted(page: ChatPage['page']): Promise<void> {
  await expect(page.locator('pre span[style]').filter({ hasText: /^\s*step4_5$/ })).toBeAttached();
}
