import { estimateTokens } from '../../../shared/tokens';
import { shareOf } from '../../core/agent/prompt-size';
import { fairShare } from '../../core/fair-share';
import type { ModelLimits } from '../../core/model';

export interface Cut {
  /** In characters. */
  length: number;
  cause: 'setting' | 'window';
}

/** What is sent cannot be taken back, so some room is always kept for the rules of folders that come later. */
const PART_OF_REST = 3 / 4;
const MOST_FILES = 100;
/** A file's heading and the note of its cut are not counted, and must stay a small part. */
const LEAST_TOKENS_PER_FILE = 150;

export function mostFiles(limits: ModelLimits): number {
  return Math.min(Math.ceil(shareOf(limits) / LEAST_TOKENS_PER_FILE), MOST_FILES);
}

/** The cuts that make all fit. One more at the end of `nested` changes no other's cut, which would send it again. */
export function fitRules<Rule extends { text: string }>(
  general: Rule[],
  nested: Rule[],
  maxCharacters: number,
  limits: ModelLimits,
): Map<Rule, Cut> {
  const rules = [...general, ...nested];
  const lengths = rules.map(({ text }) => text.length);
  const sizes = rules.map(({ text }) => estimateTokens(text));
  const characters = allot(lengths, general.length, maxCharacters);
  const tokens = allot(sizes, general.length, shareOf(limits));
  const cuts = new Map<Rule, Cut>();
  for (const [index, rule] of rules.entries()) {
    const fitting = lengthWithin(rule.text, tokens[index]!);
    const length = Math.min(fitting, characters[index]!);
    if (length < rule.text.length) cuts.set(rule, { length, cause: length === fitting ? 'window' : 'setting' });
  }
  return cuts;
}

/** The first `together` sizes share their room. The others take theirs in turn. */
function allot(sizes: number[], together: number, limit: number): number[] {
  const share = fairShare(sizes.slice(0, together), limit * PART_OF_REST);
  let left = limit;
  return sizes.map((size, index) => {
    const given = Math.min(size, index < together ? share : Math.floor(left * PART_OF_REST));
    left -= given;
    return given;
  });
}

function lengthWithin(text: string, tokens: number): number {
  let { length } = text;
  for (let size = estimateTokens(text); size > tokens; size = estimateTokens(text.slice(0, length))) {
    length = Math.floor((length * tokens) / size);
  }
  return length;
}
