import { dollars, exactCount } from '../../../shared/amounts';
import type { Tally } from '../../../shared/usage';

/** What nobody reported is never shown as zero. */
export function usageFacts(usage: Tally | undefined): Record<string, string> {
  if (!usage) return { Requests: '0' };
  const { requests, unreported, unpriced, inputTokens, outputTokens, cost, isCostEstimated } = usage;
  const sum = (figure: string | undefined, missing: number) =>
    figure === undefined ? 'Unknown' : missing > 0 ? `At least ${figure}` : figure;
  const tokens = (count: number | undefined) => sum(count === undefined ? undefined : exactCount(count), unreported);
  return {
    Requests: exactCount(requests),
    'Input tokens': tokens(inputTokens),
    'Output tokens': tokens(outputTokens),
    Cost: sum(cost === undefined ? undefined : `${isCostEstimated ? '≈' : ''}${dollars(cost)}`, unpriced),
  };
}
