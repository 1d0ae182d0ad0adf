import type { ChatEvent, EventOf, PricedUsage } from '../../../shared/events';
import { estimateTokens } from '../../../shared/tokens';
import type { Ledger, Tally, TurnUsage } from '../../../shared/usage';

const SUMMED = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'cost'] as const;
const MOST_MODELS = 8;
export const NO_REQUESTS: Tally = { requests: 0, unreported: 0, unpriced: 0 };

export const EMPTY_LEDGER: Ledger = { chat: NO_REQUESTS, spent: 0 };

/** A call's size is stored with it, since a large field moves to a blob that neither totals nor rows read. */
export function withSize(event: ChatEvent): ChatEvent {
  if (event.type === 'call') return { tokens: estimateTokens(event.arguments), ...event };
  if (event.type === 'call-ended') return { tokens: estimateTokens(event.standIn ?? event.content), ...event };
  return event;
}

/** Going back takes nothing off, since the money is spent. `canResume` says that the chat offered Retry or Continue. */
export function advanceLedger(ledger: Ledger, event: ChatEvent, canResume: boolean): Ledger {
  switch (event.type) {
    case 'user':
      return { ...ledger, asked: event.row };
    case 'turn-started': {
      const { asked } = ledger;
      const clock = asked !== undefined || canResume ? event.at : undefined;
      return { ...ledger, turn: asked === undefined ? ledger.turn : turnAt(asked), clock, asked: undefined, spent: 0 };
    }
    case 'turn-ended':
      // A message within a turn steers it, and starts none.
      return { ...ledger, asked: undefined, clock: undefined };
    case 'reply-ended':
    case 'spent':
      return withRequest(ledger, event);
    case 'call':
      if (event.automatic) return { ...ledger, automaticRow: event.row };
      return event.byUser ? { ...ledger, clock: undefined } : withFootprint(ledger, 'argumentTokens', event.tokens);
    case 'call-ended': {
      const counted = event.row === ledger.automaticRow ? ledger : withFootprint(ledger, 'resultTokens', event.tokens);
      // One that a later window closed has no time, and must not add the hours in between.
      return event.milliseconds === undefined ? counted : withTurn(counted, () => ({}), event.at);
    }
    case 'result-withheld':
      // The read may be the last of an earlier turn.
      return event.row > (ledger.turn?.row ?? Infinity)
        ? withFootprint(ledger, 'resultTokens', -(event.freedTokens ?? 0))
        : ledger;
    case 'checkpoint':
    case 'branched':
      return { ...ledger, isContextStale: true };
    case 'forked':
      return { ...ledger, chat: NO_REQUESTS, isFork: true };
    default:
      return ledger;
  }
}

function turnAt(row: number): TurnUsage {
  const counts = { steps: 0, subagentSteps: 0, compactions: 0, milliseconds: 0, argumentTokens: 0, resultTokens: 0 };
  return { row, tally: NO_REQUESTS, models: [], ...counts };
}

function withRequest(ledger: Ledger, event: EventOf<'reply-ended' | 'spent'>): Ledger {
  const { usage = {}, contextTokens } = event;
  const by = event.type === 'spent' ? event.by : 'agent';
  const context = contextTokens !== undefined && { contextTokens, isContextStale: undefined };
  const chat = { ...ledger, ...context, chat: addToTally(ledger.chat, usage), spent: ledger.spent + (usage.cost ?? 0) };
  return withTurn(
    chat,
    (turn) => ({
      tally: addToTally(turn.tally, usage),
      steps: turn.steps + Number(by === 'agent' || by === 'subagent'),
      subagentSteps: turn.subagentSteps + Number(by === 'subagent'),
      compactions: turn.compactions + Number(by === 'compaction'),
      models: usage.model ? [...new Set([...turn.models, usage.model])].slice(-MOST_MODELS) : turn.models,
      provider: usage.provider ?? turn.provider,
      requestId: usage.requestId ?? turn.requestId,
    }),
    event.usage && event.at,
  );
}

function withFootprint(ledger: Ledger, part: 'argumentTokens' | 'resultTokens', tokens: number | undefined): Ledger {
  if (!tokens) return ledger;
  const contextTokens = ledger.contextTokens && ledger.contextTokens + tokens;
  return withTurn({ ...ledger, contextTokens }, (turn) => ({ [part]: turn[part] + tokens }));
}

/** Changes the turn if it is running, and moves its clock on to `at`. */
function withTurn(ledger: Ledger, change: (turn: TurnUsage) => Partial<TurnUsage>, at: number = 0): Ledger {
  const { turn, clock } = ledger;
  if (!turn || clock === undefined) return ledger;
  const now = Math.max(at, clock);
  return { ...ledger, clock: now, turn: { ...turn, ...change(turn), milliseconds: turn.milliseconds + now - clock } };
}

export function addToTally(tally: Tally, usage: PricedUsage): Tally {
  const { inputTokens, outputTokens, cost, isPartial = false } = usage;
  const sum = {
    ...tally,
    requests: tally.requests + 1,
    unreported: tally.unreported + Number(isPartial || inputTokens === undefined || outputTokens === undefined),
    unpriced: tally.unpriced + Number(isPartial || cost === undefined),
    isCostEstimated: tally.isCostEstimated || usage.isCostEstimated,
  };
  for (const name of SUMMED) if (usage[name] !== undefined) sum[name] = (sum[name] ?? 0) + usage[name];
  return sum;
}
