import { Failure } from '../failure';

export const ATTEMPTS: number = 3;

const FIRST_DELAY_MS = 1000;
const LONGEST_WAIT_MS = 60_000;

/** How long to wait before the attempt after `attempt`. Throws the failure to show when there should be none. */
export function retryDelay(failure: Failure, attempt: number): number {
  const { transient, retryAfterMs = 0, detail } = failure.options;
  if (retryAfterMs > LONGEST_WAIT_MS) {
    const asked = `The server asks to wait ${inWords(retryAfterMs)}.`;
    throw new Failure(failure.message, { ...failure.options, detail: detail ? `${detail}\n${asked}` : asked });
  }
  if (!transient || attempt >= ATTEMPTS) throw failure;
  const backoff = FIRST_DELAY_MS * 2 ** (attempt - 1);
  return Math.max(retryAfterMs, backoff * (0.5 + Math.random() / 2));
}

function inWords(milliseconds: number): string {
  const minutes = Math.ceil(milliseconds / 60_000);
  return minutes < 120 ? `${minutes} minutes` : `${Math.round(minutes / 60)} hours`;
}
