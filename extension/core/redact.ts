import { escapeRegExp } from '../../shared/literal-text';

export const HIDDEN: string = '[hidden]';

// "At least n" is written `x{n}x*`. For `x{n,}` V8 keeps a stack entry for each character, and a long word overflows it.

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{1,50}-----|$)/;
/** The last letter of an escape such as `\n`, or of a terminal's colour, is no part of the word after it. */
const WORD_START = /(?<!\w(?<!\\[nrt]|\[[\d;]{0,20}m))/;
const PREFIXED = [
  /(?<!-)(?:sk|xai|pplx)-(?=[\w-]{0,60}\d)[\w-]{16}[\w-]*/,
  /(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|gsk|lsv2_(?:pt|sk)|hf|npm|do[opr]_v1|shp(?:at|ca|ss)|dckr_pat)_(?=\w{0,60}[A-Z\d])\w{16}\w*/,
  /(?<!-)(?:glpat-|xox[abeprs]-|xapp-\d|pypi-Ag|AIza|GOCSPX-|ya29\.|hvs\.|AGE-SECRET-KEY-)[\w-]{16}[\w-]*/,
  /(?<!-)SG\.[\w-]{16}[\w-]*\.[\w-]{16}[\w-]*/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /(?<!-)eyJ[\w-]{8}[\w-]*\.[\w-]{8}[\w-]*\.[\w-]*/,
].map(({ source }) => source);

/** Credentials that are known by their form alone. */
const TOKENS = new RegExp(`${PRIVATE_KEY.source}|${WORD_START.source}(?:${PREFIXED.join('|')})`, 'g');

/** How the name of a credential ends, as a pattern's source. */
export const NAME: string = String.raw`(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd)|secret|token|(?:api|access|account|client|encryption|master|private|secret|signing)[ _-]?key(?:_base|-data)?)`;
const GAP = String.raw`[ \t]{0,8}`;
/** What code and help texts have where a value could stand: a type, a constant, a variable or a placeholder. */
const NO_VALUE = String.raw`(?!(?:string|str|number|int|bool|boolean|none|null|nil|undefined|true|false|token)(?![\w-])|\$[{(]|\$[a-z_]+(?!\w)|[<{=>|])`;

const pattern = (source: string) => new RegExp(source, 'gim');

/**
 * Credentials that are known by what stands before them, which is the first group and stays. Whatever a pattern reads
 * before it can still fail has a bound, so that no text takes more than linear time.
 */
const LABELLED = [
  /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,200}(?=@)/g,
  /(:\/\/)(?=[\w-]{0,60}\d)[\w-]{24,200}(?=@)/g,
  pattern(
    String.raw`(\bauthorization["']?${GAP}[:=]${GAP}["']?(?:(?:basic|bearer|token) |(?=[\w.~+/-]{20})))[\w.~+/=-]+`,
  ),
  /(\bbearer )(?=[\w.~+/-]{0,60}\d)[\w.~+/=-]{12}[\w.~+/=-]*/gi,
  /(\bcookie: )(?=[\w.-]{1,60}=)[^\n"']+/gi,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/|[?&](?:sig|signature|x-amz-signature|key)=)[\w%/+=-]{12}[\w%/+=-]*/gi,
  /(["_]auth["']?[:=] ?"?)[\w+/]{12}[\w+/]*=*/g,
  /([A-Z\d]_KEY(?:=|: ))(?=[a-zA-Z+/]{0,60}\d)[\w+/=-]{16}[\w+/=-]*/g,
  // In quotes, which may themselves be escaped.
  pattern(
    String.raw`(${NAME}(?:\\?["']\]?|: (?:string|str))?${GAP}(?:[:=]|=>|:=)${GAP}(\\?["'\x60]))(?:(?!\2)(?:\\.|[^\\\n])){1,5000}(?=\2)`,
  ),
  pattern(String.raw`(<\w{0,30}${NAME}>)[^<\n]{1,500}(?=</)`),
  pattern(String.raw`((?:${NAME}|;pwd)=)${NO_VALUE}[^\s"'\x60&\\][^\s"'\x60&]*`),
  // On a command line.
  pattern(String.raw`(\s--[\w-]{0,30}${NAME} ["']?)${NO_VALUE}[^\s"'\x60-][^\s"'\x60]{5}[^\s"'\x60]*`),
  /(\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,100}:|\bmysql\w{0,5} (?:[^\n]{0,200}? )?-p["']?)(?!\$)[^\s"'`]+/g,
  // A whole line of YAML or of an INI file. A line of code ends in punctuation, or reads a member.
  pattern(
    String.raw`(^[ \t-]{0,40}[\w-]{0,60}${NAME}${GAP}[:=]${GAP})${NO_VALUE}(?![a-z_]{1,30}[.[][a-z_"']|["'\x60])\S{3,500}[^\s,;:(){[](?=${GAP}$)`,
  ),
  // In prose and code most such values are a word, a type or a call. A digit among letters tells a credential.
  pattern(
    String.raw`(${NAME}(?: is |:\*{0,2}${GAP}| = )["'\x60]?)(?=[^\s\d]{0,60}\d)(?=\S{0,60}[a-z])(?![\w.]{1,60}\()[^\s"'\x60,;)]{6}[^\s"'\x60,;)]*`,
  ),
];

/** Hides the `known` secrets, and whatever has the form of a credential. A secret of no known form stays. */
export function redact(text: string, known: string[] = []): string {
  const withoutTokens = hideTokens(hideKnown(text, known));
  return LABELLED.reduce((rest, labelled) => rest.replace(labelled, `$1${HIDDEN}`), withoutTokens);
}

/** Hides only what is a credential by its own form, for text in which "token: x" is more likely a parser's complaint. */
export function hideTokens(text: string): string {
  return text.replace(TOKENS, HIDDEN);
}

function hideKnown(text: string, known: string[]): string {
  const spellings = known
    .flatMap((value) => [value.trim(), value.trim().replace(/^(Bearer|Basic|Token)\s+/i, '')])
    .flatMap((value) => [value, encodeURIComponent(value.toWellFormed()), JSON.stringify(value).slice(1, -1)])
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length);
  return spellings.length > 0 ? text.replace(new RegExp(spellings.map(patternFor).join('|'), 'g'), HIDDEN) : text;
}

/** A short value, such as "1", is hidden only where it stands alone. */
function patternFor(secret: string): string {
  const literal = escapeRegExp(secret);
  return secret.length < 8 ? `(?<!\\w)${literal}(?!\\w)` : literal;
}
