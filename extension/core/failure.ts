import { messageOf } from '../../shared/errors';
import type { Notice, Remedy } from '../../shared/notices';

export interface FailureOptions {
  detail?: string;
  remedy?: Remedy;
  /** For the remedy `switch-off-tool`. */
  tool?: string;
  /** Overload or a connection fault: the same request may succeed later. */
  transient?: boolean;
  /** The request does not fit the model's window. */
  isTooLong?: boolean;
  /** No other request should follow, as when an allowance has run out or the user has refused a download. */
  isFinal?: boolean;
  /** How long the server asked us to wait. */
  retryAfterMs?: number;
}

/** A problem that ends a turn, worded for the user. It never holds a key. */
export class Failure extends Error {
  constructor(
    title: string,
    readonly options: FailureOptions = {},
  ) {
    super(title);
  }
}

export function noticeFor(error: unknown): Notice {
  if (!(error instanceof Failure)) {
    return { level: 'error', title: 'Something went wrong.', detail: messageOf(error), remedy: 'retry' };
  }
  const { detail, remedy = 'retry', tool } = error.options;
  return { level: 'error', title: error.message, detail, remedy, ...(tool && { tool }) };
}

/** Its cause and its detail, for a place that has no card. */
export function describeFailure(error: unknown): string {
  return [messageOf(error), error instanceof Failure && error.options.detail].filter(Boolean).join(' ');
}
