import { stripVTControlCharacters } from 'node:util';
import type { Page } from 'playwright-core';
import type { BrowserCardData, Screenshot } from '../../../shared/contract/browser';
import { messageOf } from '../../../shared/errors';
import { head, oneLine } from '../../core/text';
import type { Blobs, ToolOutput } from '../../core/tool';
import { markUntrusted } from '../../core/untrusted';
import type { Action } from './actions';
import { DEFAULT_WAIT_MS, type BrowserInput } from './input';
import type { Session } from './sessions.node';
import { locate } from './targets';

export const SNAPSHOT_LENGTH: number = 20_000;

/** A page that keeps a request open is never quiet, and is looked at anyway. */
const QUIET_WITHIN_MS = 3000;
/** For the errors and requests that an action sets off. */
const AFTERMATH_MS = 250;

const NO_IMAGES = 'The user sees the screenshot on the card. You cannot see it, so claim nothing about how it looks.';
const CLOSED = 'The page hung, crashed or closed itself, so the browser was closed. Render it again to go on.';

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
  let part: string | undefined;
  try {
    await action.perform?.(page, allows);
    if (action.perform) await settle(page);
    if (input.waitForText) {
      await waitForText(page, input.waitForText, input.waitMs ?? DEFAULT_WAIT_MS);
      notes.push(`observedText: ${JSON.stringify(input.waitForText)}`);
    }
    if (input.action === 'screenshot') screenshot = await takeScreenshot(page, blobs);
    if (input.action === 'inspect' && input.target)
      part = await locate(page, input.target).ariaSnapshot({ mode: 'ai' });
  } catch (error) {
    failure = head(stripVTControlCharacters(messageOf(error)), 1500).trim();
  }

  const snapshot = part ?? (await page.ariaSnapshot({ mode: 'ai' }).catch(() => undefined));
  if (snapshot === undefined) {
    failure ??= CLOSED;
    notes.push(CLOSED);
    void session.close();
  }
  session.snapshot = head(snapshot ?? '', SNAPSHOT_LENGTH);
  if (snapshot && snapshot.length > SNAPSHOT_LENGTH)
    notes.push('The snapshot was cut. Inspect a target to see a part.');
  if (screenshot) notes.push(NO_IMAGES);

  const { counts, report } = events.take();
  const url = oneLine(page.url(), 2000);
  const fromPage = [
    failure,
    `URL: ${url}`,
    report,
    snapshot !== undefined && `Snapshot:\n${session.snapshot || '(empty)'}`,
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
    outcome: failure ? 'failed' : undefined,
  };
}

async function settle(page: Page): Promise<void> {
  await page.waitForLoadState('networkidle', { timeout: QUIET_WITHIN_MS }).catch(() => {});
  await page.waitForTimeout(AFTERMATH_MS);
}

async function waitForText(page: Page, text: string, timeout: number): Promise<void> {
  // A plain string would match in any case.
  const literal = new RegExp(
    text
      .trim()
      .replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
      .replace(/\s+/g, '\\s+'),
  );
  const shown = page.getByText(literal).filter({ visible: true }).first();
  try {
    await shown.waitFor({ timeout });
  } catch (error) {
    if (!(error instanceof Error && error.name === 'TimeoutError')) throw error;
    throw new Error(`The text ${JSON.stringify(text)} was not visible within ${timeout} ms.`, { cause: error });
  }
}

async function takeScreenshot(page: Page, blobs: Blobs): Promise<Screenshot | undefined> {
  const size = page.viewportSize() ?? undefined;
  return size && { ...size, blob: await blobs.put(await page.screenshot({ type: 'jpeg', quality: 85 })) };
}
