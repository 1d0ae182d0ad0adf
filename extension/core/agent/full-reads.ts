import { estimateTokens } from '../../../shared/tokens';
import { unlessAborted } from '../abort';
import { isObject, parseJson } from '../json';
import { usableTokens } from '../model';
import { READ_RESULT } from '../tool';
import { wireName } from '../wire-name';
import type { MadeCall } from './entries';
import { estimateRequest } from './offered-tools';
import { READ_IN_PAGES, WITHHELD_RESULT } from './prompts';
import { resultCap } from './stored-results';
import type { Capabilities, Turn } from './turn';

/** For what a protocol adds, such as the instructions for a model that calls its tools in text. */
const FRAMING_TOKENS = 400;

/** Why the next request cannot hold `tokens` more, if it cannot. */
export function lackOfRoom(turn: Turn, capabilities: Capabilities, tokens: number): string | undefined {
  const usable = usableTokens(turn.model.limits);
  if (usable === undefined) return `This model’s context window is not known. ${READ_IN_PAGES}`;
  const free = usable - estimateRequest(turn.conversation, turn.log.state, capabilities) - FRAMING_TOKENS;
  if (tokens <= free) return undefined;
  return `The whole result takes about ${tokens} tokens, and the context has ${Math.max(free, 0)} free. ${READ_IN_PAGES}`;
}

/** The second check. Other results, context or a new model may have come since a full read was found to fit. */
export async function withholdWhatDoesNotFit(turn: Turn, capabilities: Capabilities): Promise<void> {
  const cap = resultCap(capabilities, turn.model.limits);
  // No reply has followed these, so the model has not yet used them.
  const { calls = [] } = turn.conversation.sent.findLast((entry) => entry.role === 'assistant') ?? {};
  const tokens = estimateTokens(WITHHELD_RESULT);
  for (const { row, call } of calls.filter((made) => isFullRead(made, cap)).reverse()) {
    if (!lackOfRoom(turn, capabilities, 0)) return;
    turn.record({ type: 'result-withheld', row, tokens, freedTokens: estimateTokens(call.result) - tokens });
    // The chat itself says so when it cannot be saved.
    await unlessAborted(
      turn.log.flush().catch(() => {}),
      turn.signal,
    );
  }
}

function isFullRead({ call }: MadeCall, cap: number): boolean {
  if (call.name !== wireName(READ_RESULT) || call.failed) return false;
  const input = parseJson(call.arguments);
  return (
    isObject(input) && input.full === true && estimateTokens(call.result.slice(call.result.indexOf('\n') + 1)) > cap
  );
}
