import ignore, { type Ignore } from 'ignore';
import { normalizeLineEndings } from './lines';

interface Layer {
  /** How many segments lead to the folder that holds the rules. */
  depth: number;
  patterns: Ignore;
}

/** The rules in force in one folder, nearest first. */
export type IgnoreRules = readonly Layer[];

/** Within a folder, a later file outranks an earlier one. */
export const IGNORE_FILES: string[][] = [['.git', 'info', 'exclude'], ['.gitignore'], ['.ignore']];

export function addRules(rules: IgnoreRules, depth: number, text: string): IgnoreRules {
  return [{ depth, patterns: noPatterns().add(normalizeLineEndings(text)) }, ...rules];
}

export function isIgnored(rules: IgnoreRules, segments: string[], isFolder: boolean): boolean {
  if (segments.at(-1)?.toLowerCase() === '.git') return true;
  for (const { depth, patterns } of rules) {
    const { ignored, unignored } = patterns.test(segments.slice(depth).join('/') + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules for the inside of a folder that is not ignored. An outranked rule against it must not hide its files. */
export function rulesInside(rules: IgnoreRules, segments: string[]): IgnoreRules {
  return rules.map(({ depth, patterns }) => {
    const folder = `${segments.slice(depth).join('/')}/`;
    if (!patterns.ignores(folder)) return { depth, patterns };
    const exception = `!/${folder.replace(/[\\*?[\]]/g, '\\$&')}`;
    return { depth, patterns: noPatterns().add(patterns).add(exception) };
  });
}

function noPatterns(): Ignore {
  return ignore({ ignoreCase: false, allowRelativePaths: true });
}
