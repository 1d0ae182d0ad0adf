import type { FailureOptions } from '../../core/failure';
import type { Fault } from './fault';

/** A rate limit passes within minutes. A longer wait means that an allowance has run out. */
const QUOTA_WAIT_MS = 3_600_000;

const budget = /budget_exceeded|budget has been exceeded|exceeded ?budget|crossed budget/i;
const credit = /insufficient[_ ](credits|balance|funds)|credit balance/i;
const quota = /insufficient[_ ]quota|(spend(ing)?|usage) limit|exceeded your current quota/i;
const keyLimit = /key limit exceeded/i;
const daily = /per.day/i;

/** The card for money or an allowance that has run out. Asking again would not help, so it is never transient. */
export function quotaProblem(server: string, fault: Fault, words: string): [string, FailureOptions] | undefined {
  const what = whatRanOut(fault, words);
  if (!what) return undefined;
  return [
    `${what} at ${server} is used up.`,
    { remedy: 'choose-model', isFinal: true, retryAfterMs: fault.retryAfterMs },
  ];
}

function whatRanOut({ status, retryAfterMs = 0 }: Fault, words: string): string | undefined {
  if (budget.test(words)) return budgetOf(words);
  if (keyLimit.test(words)) return 'This key’s spending limit';
  if (status === 402) return 'Your credit';
  // Gemini words its limit per minute like an exhausted quota, but says when to come back.
  if (status !== 401 && !/retry in \d+(\.\d+)?m?s/i.test(words)) {
    if (credit.test(words)) return 'Your credit';
    if (daily.test(words)) return 'Your daily allowance';
    if (quota.test(words)) return 'Your quota';
  }
  return status === 429 && retryAfterMs >= QUOTA_WAIT_MS ? 'Your quota' : undefined;
}

/** LiteLLM keeps budgets at several levels, and names the one that refused. */
function budgetOf(words: string): string {
  if (/crossed budget/i.test(words)) return 'This model’s budget';
  const owner = /(?:exceeded!|ExceededBudget:) (Key|Team|Project|Organization)\b/.exec(words)?.[1];
  if (!owner) return 'Your budget';
  return owner === 'Key' ? 'This key’s budget' : `Your ${owner.toLowerCase()}’s budget`;
}
