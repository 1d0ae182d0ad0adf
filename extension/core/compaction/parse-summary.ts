import * as z from 'zod';
import type { Summary } from '../../../shared/compaction';
import { estimateTokens } from '../../../shared/tokens';
import { Failure } from '../failure';
import { isObject, parseJson } from '../json';
import { oneLine } from '../text';
import { summary } from './checkpoint';
import { renderSummary } from './render';

export const TOO_LONG: string = 'The summary is too long.';

const LISTS = ['constraints', 'progress', 'nextSteps', 'questions'];
/** Of the braces in the text around the object, on each side. */
const MOST_STRAY_BRACES = 8;

/** The model answered, but not with a summary that can be used. */
export class BadSummary extends Failure {}

/** Strict about what a summary holds, and not about how a small model wraps it. */
export function parseSummary(answer: string, most: number): Summary {
  const found = objectWithin(answer);
  if (!found) throw new BadSummary('The summary is not one JSON object.');
  const lists = LISTS.map((key) => [key, [found[key] ?? []].flat().filter(saysSomething)]);
  const { data, error } = summary.safeParse({ ...found, ...Object.fromEntries(lists) });
  if (error) throw new BadSummary(`The summary has the wrong shape: ${oneLine(z.prettifyError(error), 200)}`);
  if (estimateTokens(renderSummary(data)) > most) throw new BadSummary(TOO_LONG);
  return data;
}

function objectWithin(text: string): Record<string, unknown> | undefined {
  const positionsOf = (pattern: RegExp) => [...text.matchAll(pattern)].map(({ index }) => index);
  const ends = positionsOf(/\}/g).slice(-MOST_STRAY_BRACES);
  return positionsOf(/\{\s*"/g)
    .slice(0, MOST_STRAY_BRACES)
    .flatMap((start) => ends.map((end) => parseJson(text.slice(start, end + 1))))
    .filter(isObject)
    .findLast((each) => 'objective' in each);
}

function saysSomething(item: unknown): boolean {
  return typeof item !== 'string' || /[^\s.…]/.test(item);
}
