import type { PricedUsage, Usage } from '../../shared/events';
import type { Model, ModelEnd, Prices } from './model';

/**
 * What to store for one request. Pass no `end` for one that was stopped or failed: it counts as a missing report.
 * A request that no `reply-ended` holds, such as each attempt at a summary, is recorded at once as a `spent` event.
 */
export function pricedUsage(end: Pick<ModelEnd, 'usage' | 'requestId'> | undefined, model: Model): PricedUsage {
  const { usage = {}, requestId } = end ?? {};
  const reported: Usage = Object.fromEntries(Object.entries(usage).filter(([, figure]) => isAmount(figure)));
  const cost = reported.cost === undefined && model.prices ? costAt(model.prices, reported) : undefined;
  const workedOut = cost !== undefined && { cost, isCostEstimated: true };
  return { ...reported, ...workedOut, model: model.label, provider: hostOf(model), requestId };
}

function isAmount(figure: number | undefined): boolean {
  return figure !== undefined && Number.isFinite(figure) && figure >= 0;
}

/** Cached input that has no price of its own is charged as any other input. */
function costAt(prices: Prices, usage: Usage): number | undefined {
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage;
  if (inputTokens === undefined || outputTokens === undefined) return undefined;
  const rates = prices.longPrompt && inputTokens > prices.longPrompt.aboveTokens ? prices.longPrompt : prices;
  const { input, output, cacheRead = input, cacheWrite = input } = rates;
  const fresh = Math.max(inputTokens - cacheReadTokens - cacheWriteTokens, 0);
  return (fresh * input + cacheReadTokens * cacheRead + cacheWriteTokens * cacheWrite + outputTokens * output) / 1e6;
}

function hostOf({ identity }: Model): string {
  return (URL.canParse(identity.endpoint) && new URL(identity.endpoint).host) || identity.provider;
}
