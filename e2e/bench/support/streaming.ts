import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { ChatPage } from '../../standalone';
import { answer, END_MARK } from '../workload/workload';
import { now, pace, type Exchange, type Model } from './model';
import { timeMainThread, type ThreadTime } from './trace';

/** Watching costs time too, so it starts only this many pieces before the end. */
const WATCHED_PIECES = 20;
/** For the work that follows the last words. */
const AFTERMATH_MS = 200;

export interface StreamTime extends ThreadTime {
  /** From the last piece to the end of the frame that shows it. */
  delay: number;
}

/** Streams the standard answer to `send`, and times the page that shows it. */
export async function timeAnswer(page: Page, send: (piece: string, isLast: boolean) => void): Promise<StreamTime> {
  let delay = NaN;
  const time = await timeMainThread(page, async () => {
    let shown: Promise<number> | undefined;
    let sentAt = NaN;
    await pace(answer(), (piece, left) => {
      if (left === WATCHED_PIECES) shown = page.evaluate(whenShown, END_MARK);
      sentAt = now();
      send(piece, left === 0);
    });
    delay = (await shown!) - sentAt;
    await pause(AFTERMATH_MS);
  });
  return { ...time, delay };
}

/** Sends a message, and returns the request that it makes. */
export async function ask({ messageBox }: ChatPage, model: Model): Promise<Exchange> {
  const request = model.nextRequest();
  await messageBox.fill('Explain the cache.');
  await messageBox.press('Enter');
  return request;
}

/** The bytes that `act`, and the rest of its turn, post to the page and write to storage. */
export async function countBytes(
  chat: ChatPage,
  act: () => Promise<unknown>,
): Promise<Record<'posted' | 'stored', number>> {
  const [posted, stored] = [chat.site.bytesPosted(), chat.host.bytesWritten()];
  await act();
  await (await chat.host.chats.get(chat.chatId)).settled();
  return { posted: chat.site.bytesPosted() - posted, stored: chat.host.bytesWritten() - stored };
}

export function replyThrough(exchange: Exchange): (piece: string, isLast: boolean) => void {
  return (content, isLast) => {
    exchange.send({ content });
    if (isLast) exchange.end('stop');
  };
}

/** Runs in the page. */
async function whenShown(mark: string): Promise<number> {
  for (;;) {
    await new Promise(requestAnimationFrame);
    const last = [...document.querySelectorAll('p')].slice(-5).find(({ textContent }) => textContent === mark);
    // A task that is queued during a frame runs once the frame is painted.
    await new Promise((resolve) => setTimeout(resolve));
    if (last && last.getBoundingClientRect().top < innerHeight) return performance.timeOrigin + performance.now();
  }
}
