import type { EventOf } from '../../../shared/events';
import type { Hook, HookEvent } from '../../../shared/hooks';
import { firstRowOf } from '../../core/agent/entries';
import type { Conversation } from '../../core/agent/conversation';
import { wireName } from '../../core/wire-name';

/** Something that a hook can be for. */
export interface Occasion {
  on: HookEvent;
  call?: { tool: string; outcome: EventOf<'call-ended'>['outcome'] };
}

/**
 * What has happened since the model last replied, in the turn that began at `turnRow`. It is read from the log, so
 * that /compact, Retry and a reload need no care of their own.
 */
export function occasionsIn(conversation: Conversation, turnRow: number): Occasion[] {
  const { events, checkpoint } = conversation;
  const lastReply = events.findLastIndex((event) => event.type === 'reply-ended' && event.outcome !== 'failed');
  const news = events.slice(lastReply + 1);
  const occasions: Occasion[] = [];
  if (news.some((event) => event.type === 'user' && event.row === turnRow)) {
    if (lastReply < 0 && !checkpoint) occasions.push({ on: 'chatStart' });
    occasions.push({ on: 'messageSent' });
  }
  const tools = new Map<number, string>();
  for (const event of news) {
    if (event.type === 'call' && event.row > turnRow && !event.automatic && !event.byUser)
      tools.set(event.row, event.tool);
    if (event.type === 'call-ended' && tools.has(event.row))
      occasions.push({ on: 'toolEnd', call: { tool: tools.get(event.row)!, outcome: event.outcome } });
  }
  if (checkpoint && lastReplyRow(conversation) < checkpoint.row) occasions.push({ on: 'compactionEnd' });
  return occasions;
}

function lastReplyRow({ sent }: Conversation): number {
  const reply = sent.findLast(({ role }) => role === 'assistant');
  return (reply && firstRowOf(reply)) ?? -1;
}

export function matches({ on, tools, outcomes }: Hook, { on: event, call }: Occasion): boolean {
  if (on !== event || !call) return on === event;
  const { tool, outcome } = call;
  const isNamed = (name: string) =>
    name.endsWith('/*') ? tool.startsWith(name.slice(0, -1)) : wireName(name) === wireName(tool);
  return outcome !== 'cancelled' && (outcomes?.includes(outcome) ?? true) && (tools?.some(isNamed) ?? true);
}
