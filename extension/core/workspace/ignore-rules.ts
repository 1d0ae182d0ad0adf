import ignore, { type Ignore } from 'ignore';
import { normalizeLineEndings } from './lines';

interface Layer {
  /** How many segments lead to the folder that holds the rules. */
  depth: number;
  patterns: Ignore;
  /** No pattern applies to an entry unless one of these finds something in its name, or in its folder's path. */
  inName: RegExp;
  inFolder: RegExp;
}

/** The rules in force in one folder, nearest first. */
export type IgnoreRules = readonly Layer[];

/** Within a folder, a later file outranks an earlier one. */
export const IGNORE_FILES: string[][] = [['.git', 'info', 'exclude'], ['.gitignore'], ['.ignore']];

export function addRules(rules: IgnoreRules, depth: number, text: string): IgnoreRules {
  const lines = normalizeLineEndings(text);
  return [{ depth, patterns: noPatterns().add(lines), ...hintsOf(lines.split('\n')) }, ...rules];
}

export function isIgnored(rules: IgnoreRules, segments: string[], isFolder: boolean): boolean {
  return ignoredIn(rules, segments.slice(0, -1))(segments.at(-1) ?? '', isFolder);
}

/** Judges the entries of a folder that is not ignored itself. */
export function ignoredIn(rules: IgnoreRules, folder: string[]): (name: string, isFolder: boolean) => boolean {
  const layers = rules.map(({ depth, patterns, inName, inFolder }) => {
    const prefix = [...folder.slice(depth), ''].join('/');
    return { patterns, prefix, inName: inFolder.test(prefix) ? undefined : inName };
  });
  return (name, isFolder) => {
    if (name.length === 4 && name.toLowerCase() === '.git') return true;
    for (const { patterns, prefix, inName } of layers) {
      if (inName && !inName.test(name)) continue;
      const { ignored, unignored } = patterns.test(prefix + name + (isFolder ? '/' : ''));
      if (ignored || unignored) return ignored;
    }
    return false;
  };
}

/** The rules for the inside of a folder that is not ignored. An outranked rule against it must not hide its files. */
export function rulesInside(rules: IgnoreRules, segments: string[]): IgnoreRules {
  return rules.map((layer) => {
    const folder = `${segments.slice(layer.depth).join('/')}/`;
    const mayApply = layer.inName.test(segments.at(-1) ?? '') || layer.inFolder.test(folder);
    if (!mayApply || !layer.patterns.ignores(folder)) return layer;
    const exception = `!/${folder.replace(/[\\*?[\]]/g, '\\$&')}`;
    return { ...layer, patterns: noPatterns().add(layer.patterns).add(exception) };
  });
}

/** Trying each pattern on each path is most of a walk's time, and the patterns' plain text rules out nearly all. */
function hintsOf(lines: string[]): Pick<Layer, 'inName' | 'inFolder'> {
  const inName = new Set<string>();
  const inFolder = new Set<string>();
  for (const line of lines) {
    if (!line.trim() || line.startsWith('#')) continue;
    const pattern = line.trim().replace(/^!|\/$/g, '');
    const cut = pattern.lastIndexOf('/') + 1;
    const isObscure = /\\|\[[^\]]*\/|\[[!^]?\]|\[:/.test(pattern);
    const name = isObscure ? '' : plainPartOf(pattern.slice(cut));
    if (name) inName.add(/^[\w.-]+$/.test(pattern.slice(cut)) && !pattern.includes('**') ? `^${name}$` : name);
    else inFolder.add(isObscure ? '' : plainPartOf(pattern.slice(0, cut)));
  }
  const anyOf = (sources: Set<string>) => new RegExp(sources.size > 0 ? [...sources].join('|') : '(?!)');
  return { inName: anyOf(inName), inFolder: anyOf(inFolder) };
}

/** The longest run that stands for itself, as a regular expression. */
function plainPartOf(glob: string): string {
  const runs = glob.split(/\[[^\]]*\]|[^\w.~#@-]/);
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest)).replaceAll('.', '\\.');
}

function noPatterns(): Ignore {
  return ignore({ ignoreCase: false, allowRelativePaths: true });
}
