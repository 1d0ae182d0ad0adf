import { stripVTControlCharacters } from 'node:util';
import type { Page } from 'playwright-core';
import type { BrowserCardData, Screenshot } from '../../../shared/contract/browser';
import { messageOf } from '../../../shared/errors';
import type { StoredImage } from '../../../shared/images';
import { suitsModels } from '../../core/image-check';
import { head, oneLine } from '../../core/text';
import type { Blobs, ToolOutput } from '../../core/tool';
import { markUntrusted } from '../../core/untrusted';
import type { Action } from './actions';
import { DEFAULT_WAIT_MS, type BrowserInput } from './input';
import type { Session } from './sessions.node';
import { locate } from './targets';
import { settle, waitForText } from './waiting';

export const SNAPSHOT_LENGTH: number = 20_000;

const TOO_LARGE =
  'Only the user sees this screenshot, so claim nothing about how it looks. To see one, use a viewport of at most 1280 × 900.';
const CLOSED = 'The page hung, crashed or closed itself, so the browser was closed. Render it again to go on.';
const NOT_LOADED = 'The page did not load. Render it again to go on.';

interface Call {
  input: BrowserInput;
  action: Action;
  card: BrowserCardData;
  blobs: Blobs;
}

/** Acts, waits, and reports the page as it then is: also after a failure, which the page usually explains. */
export async function runAction(session: Session, { input, action, card, blobs }: Call): Promise<ToolOutput> {
  const { page, events, allows, isSandboxed } = session;
  const notes: string[] = [];
  let failure: string | undefined;
  let screenshot: Screenshot | undefined;
  let images: StoredImage[] | undefined;
  let part: string | undefined;
  let hasPage = input.action !== 'render';
  try {
    await action.perform?.(page, allows);
    hasPage = true;
    if (action.perform) await settle(page, events);
    if (showsErrorPage(page)) throw new Error(NOT_LOADED);
    if (input.waitForText) {
      await waitForText(page, input.waitForText, input.waitMs ?? DEFAULT_WAIT_MS);
      notes.push(`observedText: ${JSON.stringify(input.waitForText)}`);
    }
    if (input.action === 'screenshot') ({ screenshot, images } = await takeScreenshot(page, blobs));
    if (input.action === 'inspect' && input.target)
      part = await locate(page, input.target).ariaSnapshot({ mode: 'ai' });
  } catch (error) {
    failure = head(stripVTControlCharacters(messageOf(error)), 1500).trim();
  }

  const snapshot = part ?? (await page.ariaSnapshot({ mode: 'ai' }).catch(() => undefined));
  if (snapshot === undefined) {
    if (failure) notes.push(CLOSED);
    failure ??= CLOSED;
    void session.close();
  }
  hasPage &&= !showsErrorPage(page);
  session.snapshot = hasPage ? head(snapshot ?? '', SNAPSHOT_LENGTH) : '';
  if (snapshot && snapshot.length > SNAPSHOT_LENGTH)
    notes.push('The snapshot was cut. Inspect a target to see a part.');
  if (screenshot && !images) notes.push(TOO_LARGE);

  const { counts, report } = events.take();
  const url = oneLine(page.url(), 2000);
  const fromPage = [
    failure,
    hasPage && `URL: ${url}`,
    report,
    snapshot !== undefined && hasPage && `Snapshot:\n${session.snapshot || '(empty)'}`,
  ];
  const problems = counts.join(', ');
  const data: BrowserCardData = { ...card, screenshot, isUnsandboxed: !isSandboxed };
  return {
    content: [
      `${failure ? 'Failed' : 'Done'}. Since the last call: ${problems || 'no errors or failed requests'}.`,
      ...notes,
      markUntrusted(fromPage.filter(Boolean).join('\n\n')),
    ].join('\n'),
    summary: failure ? oneLine(failure.split('\n')[0] ?? '', 200) : problems || undefined,
    card: { kind: 'browser', data: screenshot ? { ...data, url } : data },
    images,
    outcome: failure ? 'failed' : undefined,
  };
}

/** Chromium's own, which blames the proxy for whatever went wrong. */
function showsErrorPage(page: Page): boolean {
  return page.url().startsWith('chrome-error:');
}

/** With `images`, the model gets it too. */
async function takeScreenshot(page: Page, blobs: Blobs): Promise<{ screenshot?: Screenshot; images?: StoredImage[] }> {
  const size = page.viewportSize();
  if (!size) return {};
  const bytes = await page.screenshot({ type: 'jpeg', quality: 85 });
  const screenshot = { ...size, blob: await blobs.put(bytes) };
  const image: StoredImage = { ...screenshot, mediaType: 'image/jpeg' };
  return { screenshot, images: suitsModels(image, bytes.length) ? [image] : undefined };
}
