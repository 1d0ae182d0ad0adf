import { estimateTokens } from '../../../shared/tokens';
import { usableTokens, type ModelLimits } from '../../core/model';

const WITHOUT_KNOWN_WINDOW = 16_000;

/** For all of one message's attachments. The rest of the window is for the prompt, the chat and the work. */
export function budgetFor(limits: ModelLimits, mostTokens: number): number {
  const usable = usableTokens(limits);
  return Math.min(usable === undefined ? WITHOUT_KNOWN_WINDOW : Math.floor(usable / 3), mostTokens);
}

export function tokensOfLines(lines: string[]): number {
  return lines.reduce((sum, line) => sum + estimateTokens(`${line}\n`), 0);
}

/** Whole lines only, so that no cut splits a character. */
export function fittingLines(lines: string[], tokens: number, keep: 'first' | 'last'): string[] {
  const ordered = keep === 'first' ? lines : lines.toReversed();
  let left = tokens;
  const count = ordered.findIndex((line) => (left -= tokensOfLines([line])) < 0);
  if (count < 0) return lines;
  return keep === 'first' ? lines.slice(0, count) : lines.slice(lines.length - count);
}
