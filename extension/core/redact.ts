const HIDDEN = '[hidden]';

/** Credentials that are known by their form alone. */
const TOKENS = new RegExp(
  [
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{1,50}-----|$)/,
    /(?<![\w-])(?:sk|xai|pplx)-(?=[\w-]{0,60}\d)[\w-]{16,}/,
    /\b(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|gsk|hf|npm)_(?=\w{0,60}[A-Z\d])\w{16,}/,
    /(?<![\w-])(?:glpat-|xox[abeprs]-|pypi-Ag|AIza|ya29\.)[\w-]{16,}/,
    /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/,
    /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

const NAME = /(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|account|private|secret)[ _-]?key)/.source;

/** Credentials that are known by what stands before them, which is the first group and stays. */
const LABELLED = [
  /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,200}(?=@)/g,
  /(\bauthorization["']?[ \t]{0,8}[:=][ \t]{0,8}["']?(?:basic|bearer|token) )[\w.~+/=-]+/gi,
  /(\bbearer )(?=[\w.~+/-]{0,60}\d)[\w.~+/=-]{12,}/gi,
  /(hooks\.slack\.com\/services\/|[?&](?:sig|signature|x-amz-signature|key)=)[\w%/+=-]{12,}/gi,
  new RegExp(`(${NAME}["']?[ \\t]{0,8}[:=][ \\t]{0,8}(["'\`]))(?:(?!\\2).){1,500}(?=\\2)`, 'gi'),
  new RegExp(`(${NAME}=)(?![=>$])[^\\s"'\`&]+`, 'gi'),
  // In prose and code most such values are a word, a type or a call. A digit among letters tells a credential.
  new RegExp(
    `(${NAME}(?: is |:[ \\t]{0,8}| = )["'\`]?)(?=[^\\s\\d]{0,60}\\d)(?=\\S{0,60}[a-z])[^\\s"'\`,;()]{6,}(?![^\\s"'\`,;)])`,
    'gi',
  ),
];

/** Hides the `known` secrets, and whatever has the form of a credential. A secret of no known form stays. */
export function redact(text: string, known: string[] = []): string {
  const withoutTokens = hideKnown(text, known).replace(TOKENS, HIDDEN);
  return LABELLED.reduce((rest, pattern) => rest.replace(pattern, `$1${HIDDEN}`), withoutTokens);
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
  const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return secret.length < 8 ? `(?<!\\w)${literal}(?!\\w)` : literal;
}
