import type { Activity } from '../../../shared/chats';
import { Failure } from '../../core/failure';

export const ATTEMPTS: number = 4;
const FIRST_DELAY_MS = 2000;
const LONGEST_WAIT_MS = 120_000;

export interface Waiting {
  /** Aborts on Stop. */
  signal: AbortSignal;
  sleep(milliseconds: number): Promise<void>;
  /** Logs a step of a recovery. It holds nothing of the message or the answer. */
  note(step: string): void;
  /** A request is held up by the box for a token. */
  isOnUser(): boolean;
  show(activity: Extract<Activity, { kind: 'retrying' | 'loading' }>): void;
}

/** Waits, in view, before the attempt after `attempt`. Throws the failure when there should be none. */
export async function backOff({ sleep, show, note }: Waiting, failure: Failure, attempt: number): Promise<void> {
  const { transient, retryAfterMs = 0 } = failure.options;
  if (retryAfterMs > LONGEST_WAIT_MS) {
    failure.options.detail = `It asks to wait ${Math.ceil(retryAfterMs / 60_000)} minutes.`;
    throw failure;
  }
  if (!transient || attempt >= ATTEMPTS) throw failure;
  // Only ever longer, so that it never comes before the time that the server named.
  const delay = Math.max(retryAfterMs, FIRST_DELAY_MS * 2 ** (attempt - 1)) * (1 + Math.random() / 5);
  show({ kind: 'retrying', attempt: attempt + 1, attempts: ATTEMPTS, seconds: delay / 1000, cause: failure.message });
  note(`Waiting ${Math.ceil(delay / 1000)} s before attempt ${attempt + 1} of ${ATTEMPTS}. ${failure.message}`);
  await sleep(delay);
}

/** For a request that changes nothing, and so may be repeated. */
export async function patiently<Value>(waiting: Waiting, request: () => Promise<Value>): Promise<Value> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await request();
    } catch (error) {
      waiting.signal.throwIfAborted();
      if (!(error instanceof Failure)) throw error;
      await backOff(waiting, error, attempt);
    }
  }
}
