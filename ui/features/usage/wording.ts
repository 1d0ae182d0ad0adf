import { compactCount, counted, dollars, exactCount } from '../../../shared/amounts';
import type { ContextUse, Tally, TurnUsage } from '../../../shared/usage';
import { formatDuration } from '../../components/duration';

// ≈ marks an estimate, and * a sum that lacks some reports. What nobody reported is never shown as zero.

export type NamedFacts = Record<string, string | undefined>;

function totalOf({ inputTokens, outputTokens }: Tally): number | undefined {
  return inputTokens === undefined && outputTokens === undefined ? undefined : (inputTokens ?? 0) + (outputTokens ?? 0);
}

function star(tally: Tally, missing: 'unreported' | 'unpriced'): string {
  return tally[missing] > 0 || tally.lacksStart ? '*' : '';
}

export function tokensInShort(tally: Tally): string | undefined {
  const total = totalOf(tally);
  return total === undefined
    ? undefined
    : `${compactCount(total)}${star(tally, 'unreported')} ${total === 1 ? 'token' : 'tokens'}`;
}

export function costInShort(tally: Tally, places?: number): string | undefined {
  const { cost, isCostEstimated } = tally;
  return cost === undefined
    ? undefined
    : `${isCostEstimated ? '≈' : ''}${dollars(cost, places)}${star(tally, 'unpriced')}`;
}

export function modelsInShort({ models }: TurnUsage): string | undefined {
  return models.length > 1 ? `${models.length} models` : models[0];
}

export function stepsInShort({ steps }: TurnUsage): string {
  return counted(steps, 'step');
}

export function contextInShort({ tokens, window }: ContextUse): string {
  if (!window) return `≈${compactCount(tokens)}`;
  const percent = Math.round((100 * tokens) / window);
  return percent === 0 && tokens > 0 ? '≈<1%' : `≈${percent}%`;
}

export function contextInFull(context: ContextUse): string {
  const { tokens, window, reserve } = context;
  const size = window
    ? `≈${exactCount(tokens)} of ${exactCount(window)} tokens (${contextInShort(context)})`
    : `≈${exactCount(tokens)} tokens, limit unknown`;
  return reserve ? `${size}. ${exactCount(reserve)} tokens are reserved for the reply.` : `${size}.`;
}

export function tallyFacts(tally: Tally, showsTokens: boolean): NamedFacts {
  const exact = (count: number | undefined) => (count === undefined ? undefined : exactCount(count));
  const total = exact(totalOf(tally));
  const cost = costInShort(tally, 6);
  const source = tally.isCostEstimated ? 'from the model’s prices' : 'as reported';
  const tokens = {
    Tokens: total === undefined ? 'Unavailable' : total + star(tally, 'unreported'),
    Input: exact(tally.inputTokens),
    'Read from cache': exact(tally.cacheReadTokens),
    'Written to cache': exact(tally.cacheWriteTokens),
    Output: exact(tally.outputTokens),
  };
  return {
    Cost: cost ? `${cost}, ${source}` : 'Unknown',
    ...(showsTokens && tokens),
    Requests: exactCount(tally.requests),
  };
}

export function turnFacts(turn: TurnUsage, showsTokens: boolean): NamedFacts {
  const { tally, steps, subagentSteps, compactions, argumentTokens, resultTokens } = turn;
  const parts = [
    stepsInShort(turn) + (subagentSteps > 0 ? ` (${exactCount(subagentSteps)} by subagents)` : ''),
    compactions > 0 && `${exactCount(compactions)} for compaction`,
    tally.requests > steps + compactions && `${exactCount(tally.requests - steps - compactions)} unanswered`,
  ];
  const tools = { 'Tool arguments': `≈${exactCount(argumentTokens)}`, 'Tool results': `≈${exactCount(resultTokens)}` };
  return {
    Model: turn.models.join(', ') || undefined,
    Provider: turn.provider,
    ...tallyFacts(tally, showsTokens),
    Requests: parts.filter(Boolean).join(', '),
    ...(showsTokens && argumentTokens + resultTokens > 0 && tools),
    Time: formatDuration(turn.milliseconds),
    'Request ID': turn.requestId,
  };
}

/** What each * stands for, and why a figure is absent. */
export function gapsIn(tally: Tally, showsTokens: boolean): string[] {
  const { requests, unreported, unpriced, cost } = tally;
  const of = (count: number) => `${exactCount(count)} of ${counted(requests, 'request')}`;
  const gaps = [
    tally.lacksStart === true && '* The earlier part of this chat was saved without totals, and is left out.',
    showsTokens &&
      unreported > 0 &&
      `${totalOf(tally) === undefined ? '' : '* '}No full token report came for ${of(unreported)}.`,
    unpriced > 0 &&
      (cost === undefined
        ? 'No cost was reported, and none could be worked out from the model’s prices. The spend limit does not apply.'
        : `* The full cost of ${of(unpriced)} is unknown.`),
  ];
  return gaps.filter((gap) => gap !== false);
}
