import { escapeRegExp } from '../../../../shared/literal-text';
import { anyOf } from './any-of';
import { isInside, type Rule } from './rules';

export interface Limits {
  rules: Rule[];
  roots: string[];
  placeholders: string[];
  network: boolean;
}

/** Seatbelt refuses with EPERM, which a read-only mount never gives. */
const READ_ONLY = /read-only file system|\bEROFS\b/i;
const REFUSED = /permission denied|operation not permitted|\bEACCES\b|\bEPERM\b/i;
const BUSY = /resource busy|\bEBUSY\b/i;
const ABSENT = /no such file|\bENOENT\b|cannot find|not found|not accessible|does not exist/i;
const NO_NETWORK = anyOf(
  /\b(EAI_AGAIN|ENETUNREACH|UnknownHostException)\b/,
  /getaddrinfo ENOTFOUND/,
  /network is unreachable/,
  /temporary failure (in name resolution|resolving)/,
  /could(n't| not) resolve (host|proxy)/,
  /failed to lookup address/,
  /name or service not known/,
  /nodename nor servname/,
  /dial tcp: lookup /,
  /unknown host /,
  /could not transfer artifact/,
);
const LOCAL_REFUSAL = anyOf(
  /ECONNREFUSED (127\.0\.0\.1|::1)/,
  /failed to connect to (localhost|127\.0\.0\.1)/,
  /(localhost|127\.0\.0\.1|\[::1\]).{0,200}connection refused/,
);
const MACHINE_SERVICE = anyOf(
  /(connect to|connecting to) the docker (daemon|api)/,
  /connection to your authentication agent/,
  /failed to connect to (\w+ )*bus\b/,
  /(can't|cannot|unable to) open (x )?display/,
  /missing x server/,
  /\.s\.PGSQL\.\d+" failed/,
);
const NOT_EMPTY =
  /(directory|folder)[^\n]{0,80} (is not empty|not an empty directory|contains files that could conflict)|not an empty directory/i;
const MAX_LINE = 1000;

/** Speaks only of errors that the sandbox causes, or of common ones where they name a path that it covers. */
export function explainFailure(output: string, { rules, roots, placeholders, network }: Limits): string | undefined {
  const lines = output.split('\n').map((line) => line.slice(0, MAX_LINE));
  const says = (pattern: RegExp) => lines.some((line) => pattern.test(line));
  const failed = lines.find((line) => /^(bwrap|sandbox-exec): /.test(line));
  if (failed) return `The sandbox could not start the command (${failed.trim()}).`;

  const spell = (path: string) => path.slice((roots.find((root) => isInside(root, path))?.length ?? -1) + 1) || path;
  function named(error: RegExp, matches: (rule: Rule) => boolean): string | undefined {
    const text = lines.filter((line) => error.test(line)).join('\n');
    const rule =
      text && rules.find((each) => matches(each) && [each.path, spell(each.path)].some((name) => mentions(text, name)));
    return rule ? spell(rule.path) : undefined;
  }
  const hidden =
    named(REFUSED, ({ kind }) => kind === 'hide') ??
    named(BUSY, ({ kind }) => kind === 'hide') ??
    named(ABSENT, (rule) => rule.kind === 'hide' && rule.isFolder);
  const guarded = [READ_ONLY, BUSY, /operation not permitted/i]
    .map((error) => named(error, ({ kind }) => kind === 'protect'))
    .find(Boolean);

  const notes = [
    hidden && `The sandbox hides ${hidden}.`,
    guarded && `The sandbox keeps ${guarded} read-only.`,
    !guarded &&
      says(READ_ONLY) &&
      'The sandbox blocked a write to a protected path, or outside the workspace and the temp folder.',
    !network && says(NO_NETWORK) && 'The sandbox blocked the network, which this command did not have approved.',
    !network &&
      !says(NO_NETWORK) &&
      says(LOCAL_REFUSAL) &&
      'If that server runs outside the sandbox, it is out of reach: without the network, a command reaches only its own ports and those of tracked servers.',
    says(MACHINE_SERVICE) &&
      'The sandbox keeps this machine’s services, such as Docker, key agents and the display, out of reach.',
    placeholders.length > 0 &&
      says(NOT_EMPTY) &&
      `While a command runs, the sandbox reserves ${placeholders.map(spell).join(' and ')}, so the workspace folder is never empty. Use a subfolder.`,
  ];
  return notes.filter(Boolean).join(' ') || undefined;
}

/** As a whole path, or the start of one. */
function mentions(text: string, path: string): boolean {
  const escaped = escapeRegExp(path);
  return new RegExp(`(^|[\\s'"‘“\`(=:]|\\./)${escaped}($|[\\s'"’”\`):,/])`, 'm').test(text);
}
