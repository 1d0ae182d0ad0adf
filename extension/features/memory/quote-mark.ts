import type { Message } from '../../core/model';

/** Starts the text that a log holds in place of another chat's excerpt. See docs/storage.md before changing it. */
export const QUOTE_MARK: string = 'outrigger-quote-v1 ';

export function isQuote({ role, text }: Message): boolean {
  return role === 'user' && text.startsWith(QUOTE_MARK);
}
