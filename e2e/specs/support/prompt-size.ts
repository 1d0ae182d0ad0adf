import { estimateTokens } from '../../../shared/tokens';
import type { ReceivedRequest } from '../../servers/script';

export const MOST_PROMPT_TOKENS = 4000;

/** All that a chat's first request holds before the user's message, as its JSON goes over the wire. */
export function promptTokens({ body }: ReceivedRequest): number {
  return estimateTokens(JSON.stringify([body.tools, (body.messages as unknown[]).slice(0, -1)]));
}
