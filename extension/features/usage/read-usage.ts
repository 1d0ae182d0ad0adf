import type { Selection } from '../../../shared/models';
import type { ChatUsage, TurnUsage } from '../../../shared/usage';
import { Conversation } from '../../core/agent/conversation';
import { estimateRequest } from '../../core/agent/offered-tools';
import { forModel, limitsIfKnown } from '../../core/agent/prompt-size';
import type { Capabilities } from '../../core/agent/turn';
import type { ChatLog } from '../../core/log/chat-log';
import { advance, EMPTY_STATE, ledgerOf } from '../../core/log/log-state';
import type { ModelLimits } from '../../core/model';

export interface ContextParts {
  capabilities(): Capabilities | Promise<Capabilities>;
  /** Throws when the model is not set up. */
  limitsOf(selection: Selection): ModelLimits;
}

/** From the log's state alone, unless the context has shrunk since the last request. */
export async function readChatUsage(log: ChatLog, parts: ContextParts): Promise<ChatUsage> {
  const { selection, turnOpen } = log.state;
  const { chat, isFork, turn, contextTokens, isContextStale } = ledgerOf(log.state);
  if (contextTokens === undefined) return { chat, isFork, turn };
  const limits = limitsIfKnown(parts.limitsOf, selection);
  const tokens = isContextStale && !turnOpen ? await measureContext(log, parts, limits) : contextTokens;
  return { chat, isFork, turn, context: { tokens, window: limits?.window, reserve: limits?.reserve } };
}

async function measureContext(log: ChatLog, { capabilities }: ContextParts, limits?: ModelLimits): Promise<number> {
  const { state } = log;
  const [conversation, all] = await Promise.all([Conversation.load(log), capabilities()]);
  return estimateRequest(conversation, state, forModel(all, state.selection, limits));
}

/** The turns whose messages are in rows `start` up to `end`. Reads no further than the end of the last of them. */
export async function readTurns(log: ChatLog, start: number, end: number): Promise<TurnUsage[]> {
  const latest = ledgerOf(log.state).turn;
  const turns = new Map<number, TurnUsage>();
  const isWanted = (turn: TurnUsage | undefined): turn is TurnUsage => !!turn && turn.row >= start && turn.row < end;
  let state = EMPTY_STATE;
  for await (const events of log.readFrom(start)) {
    for (const event of events) {
      state = advance(state, event);
      const { turn } = ledgerOf(state);
      if (isWanted(turn)) turns.set(turn.row, turn);
    }
    const { turn, asked = end } = ledgerOf(state);
    const isPast = state.rowCount >= end && asked >= end && !isWanted(turn);
    if (isPast || (turn && turn.row === latest?.row)) break;
  }
  if (isWanted(latest)) turns.set(latest.row, latest);
  return [...turns.values()];
}
