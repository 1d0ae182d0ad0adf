import { parse } from 'jsonc-parser';
import { isObject } from '../../core/json';

/** Below a workspace file's `settings`, the longest name has three parts. */
const DEEPEST = 4;

/** The dotted names in a settings file, whether each is written as one key or as nested objects. */
export function settingsIn(text: string): Set<string> {
  return new Set(namesIn(parse(text), DEEPEST));
}

function namesIn(value: unknown, depth: number): string[] {
  if (depth === 0 || !isObject(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    key,
    ...namesIn(inner, depth - 1).map((name) => `${key}.${name}`),
  ]);
}
