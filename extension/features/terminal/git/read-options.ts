import { splitCommand, type Syntax } from '../rules/split-command';

/** A `git status`, `diff` or `log` whose every option is known to be harmless. */
export interface GitRead {
  verb: 'status' | 'diff' | 'log';
  /** Each is one word, with its value. */
  options: string[];
  /** Before `--`: revisions or paths. */
  operands: string[];
  paths: string[];
  hasSeparator?: boolean;
}

const anyOf = (...patterns: string[]) => new RegExp(`^(${patterns.join('|')})$`, 's');

const SHOWS_TEXT = String.raw`-p|-u|--patch|-U\d+|--unified=\d+|--word-diff`;
const SHOWS_NAMES = String.raw`--stat(=[\d,]+)?|--(short|num)stat|--summary|--compact-summary|--name-(only|status)`;
const DIFF_MANNER =
  '-w|-b|-M|--ignore-(all-space|space-change|blank-lines)|--no-(color|renames|ext-diff)|--color=never';
const TAKES_VALUE = 'max-count|skip|since|until|after|before|author|committer|grep|date';

/** Git also takes abbreviations, so only whole names count. */
const ALLOWED: Record<GitRead['verb'], RegExp> = {
  status: anyOf(
    '-[sb]+|--(short|branch|long|show-stash)|--porcelain(=v?[12])?|(-u|--untracked-files=)(no|normal|all)|-u',
  ),
  diff: anyOf(SHOWS_TEXT, SHOWS_NAMES, DIFF_MANNER, '--(cached|staged|merge-base|check|exit-code|quiet)'),
  log: anyOf(
    SHOWS_TEXT,
    SHOWS_NAMES,
    DIFF_MANNER,
    String.raw`-n?\d+|-i|--(${TAKES_VALUE}|format|pretty)=.*|--decorate(=\w+)?`,
    '--(oneline|graph|all|branches|tags|remotes|reverse|first-parent|(no-)?merges|abbrev-commit|no-decorate|(topo|date)-order)',
  ),
};

export function parseGitRead(command: string, syntax: Syntax): GitRead | undefined {
  const [[program, ...words] = [], ...otherParts] = splitCommand(command, syntax) ?? [];
  if (words[0] === '--no-pager') words.shift();
  const verb = words.shift();
  if (program !== 'git' || otherParts.length > 0) return undefined;
  if (verb !== 'status' && verb !== 'diff' && verb !== 'log') return undefined;
  const read: GitRead = { verb, options: [], operands: [], paths: [] };
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === '--') Object.assign(read, { paths: words.splice(0), hasSeparator: true });
    else if (word === '-n') read.options.push(`-n${words.shift()}`);
    else if (anyOf(`--(${TAKES_VALUE})`).test(word)) read.options.push(`${word}=${words.shift() ?? ''}`);
    else (word.startsWith('-') ? read.options : read.operands).push(word);
  }
  // A colon names a file in a commit, or starts a pathspec's magic, and a wildcard would not be checked as a path.
  const arePlain = [...read.operands, ...read.paths].every((word) => /^[^:*?[{]+$/.test(word));
  return arePlain && read.options.every((option) => ALLOWED[verb].test(option)) ? read : undefined;
}

export function showsText({ verb, options }: GitRead): boolean {
  const has = (pattern: string) => options.some((option) => anyOf(pattern).test(option));
  return verb !== 'status' && (has(`${SHOWS_TEXT}|--check`) || (verb === 'diff' && !has(SHOWS_NAMES)));
}

export function showsNames({ options }: GitRead): boolean {
  return options.some((option) => anyOf(SHOWS_NAMES).test(option));
}

export function showsFiles(read: GitRead): boolean {
  return read.verb !== 'log' || showsText(read) || showsNames(read);
}

/** Those that choose the commits and files, without those that say how to print them. */
export function choosingOptions({ options }: GitRead): string[] {
  const printing = anyOf(SHOWS_TEXT, SHOWS_NAMES, '--(oneline|graph|check|exit-code|quiet)|--(format|pretty)=.*|-M');
  // A graph orders and simplifies history its own way, so that `-n` takes other commits.
  const asGraph = options.includes('--graph') ? ['--topo-order', '--parents'] : [];
  return [...asGraph, ...options.filter((option) => !printing.test(option))];
}
