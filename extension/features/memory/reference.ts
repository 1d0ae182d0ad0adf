import * as z from 'zod';
import { chatId } from '../../../shared/contract/chat';
import { estimateTokens } from '../../../shared/tokens';
import { parseJson } from '../../core/json';
import { QUOTE_MARK } from './quote-mark';

const reference = z.object({
  chatId,
  row: z.int().min(0),
  /** In the message's text after redaction. */
  start: z.int().min(0),
  end: z.int().min(0),
  /** The other chats that the message drew on, however indirectly. */
  origins: z.array(chatId),
  /** Names the fence, which must be the same in every request. */
  tag: z.string(),
});

/** Where an excerpt is. A chat stores only this of another, so deleting that one leaves no copy anywhere. */
export type Reference = z.infer<typeof reference>;

/** Padded to the size of `text`, since the window is measured on what the log holds. */
export function formatReference(value: Reference, text: string): string {
  return (QUOTE_MARK + JSON.stringify(value)).padEnd(estimateTokens(text) * 3);
}

export function parseReference(text: string): Reference | undefined {
  return text.startsWith(QUOTE_MARK) ? reference.safeParse(parseJson(text.slice(QUOTE_MARK.length))).data : undefined;
}
