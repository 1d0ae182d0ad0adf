import { parseArguments } from '../../extension/core/agent/tool-arguments';
import type { Tool } from '../../extension/core/tool';
import { callOpeners } from '../../extension/providers/markup/call-markup';
import type { ChatEvent, EventOf } from '../../shared/events';
import type { Ledger } from '../../shared/usage';

export interface Counts {
  /** The requests that the model answered, a subagent's too. */
  steps: number;
  calls: number;
  /** Those of `calls` that name no tool, do not fit their tool's schema, or could not be read out of the answer. */
  malformedCalls: number;
  inputTokens: number;
  outputTokens: number;
  /** The requests whose tokens the server did not report in full. */
  unreportedRequests: number;
}

export const NO_COUNTS: Counts = {
  steps: 0,
  calls: 0,
  malformedCalls: 0,
  inputTokens: 0,
  outputTokens: 0,
  unreportedRequests: 0,
};

export function countsOf(events: ChatEvent[], { chat, turn }: Ledger, tools: Tool[]): Counts {
  const calls = events.filter((event): event is EventOf<'call'> => event.type === 'call' && !event.automatic);
  const unread = repliesWithoutCalls(events).filter((text) => callOpeners.some((opener) => text.includes(opener)));
  return {
    steps: turn?.steps ?? 0,
    calls: calls.length + unread.length,
    malformedCalls: calls.filter((call) => isMalformed(call, tools)).length + unread.length,
    inputTokens: chat.inputTokens ?? 0,
    outputTokens: chat.outputTokens ?? 0,
    unreportedRequests: chat.unreported,
  };
}

export function sumOf(all: Counts[]): Counts {
  const names = Object.keys(NO_COUNTS) as (keyof Counts)[];
  const sum = { ...NO_COUNTS };
  for (const counts of all) for (const name of names) sum[name] += counts[name];
  return sum;
}

function isMalformed(call: EventOf<'call'>, tools: Tool[]): boolean {
  const tool = tools.find(({ name }) => name === call.tool);
  if (!tool) return true;
  try {
    parseArguments(tool, call.arguments);
    return false;
  } catch {
    return true;
  }
}

function repliesWithoutCalls(events: ChatEvent[]): string[] {
  const replies: string[] = [];
  let text = '';
  for (const event of events) {
    if (event.type === 'reply-text' && event.channel === 'answer') text += event.text;
    if (event.type === 'reply-ended') replies.push(text);
    if (event.type === 'reply-ended' || event.type === 'reply-reclassified') text = '';
    if (event.type === 'call' && !event.automatic) replies[replies.length - 1] = '';
  }
  return replies;
}
