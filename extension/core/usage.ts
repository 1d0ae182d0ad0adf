import type { PricedUsage, Usage } from '../../shared/events';
import type { Model, Prices, Receipt } from './model';

/**
 * What to store for one request.
 * A request that no `reply-ended` holds, such as each attempt at a summary, is recorded at once as a `spent` event.
 */
export function pricedUsage({ usage = {}, requestId }: Receipt, model: Model): PricedUsage {
  const reported: Usage = Object.fromEntries(Object.entries(usage).filter(([, figure]) => isAmount(figure)));
  const cost = reported.cost === undefined && model.prices ? costAt(model.prices, reported) : undefined;
  const workedOut = cost !== undefined && { cost, isCostEstimated: true };
  return { ...reported, ...workedOut, model: model.label, provider: hostOf(model), requestId };
}

/** The same for one that was stopped or failed. Its figures are the least that it used, so a zero says nothing. */
export function partialUsage({ usage = {}, requestId }: Receipt, model: Model): PricedUsage {
  const known: Usage = Object.fromEntries(Object.entries(usage).filter(([, figure]) => figure));
  return { ...pricedUsage({ usage: known, requestId }, model), isPartial: true };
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
