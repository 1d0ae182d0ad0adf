import { isLikelySecret } from '../../../core/workspace/secrets';
import type { Syntax } from './split-command';

/** They name another program to run, another project to run in, or a file to write over. */
const REDIRECTING =
  `script-shell shell node-options onload-script userconfig globalconfig prefix dir cwd C exec toolexec
  vettool ldflags eval require import loader pre output ext-diff no-index manifest-path init-script`.split(/\s+/);
/** Git and npm take the start of a name for the whole. */
const SHORTEST_ABBREVIATION = 4;

/** Each further word is one more task, as in `make test deploy`. */
const TASK_RUNNERS = /^task |(^| )(g?make|just|rake|gradlew?|mvnw?|sbt|ant|turbo) /;
const TAKES_VALUE = /^(-j|-pl|--tests|--filter)$/;
/** Its other options bring in rules from elsewhere. */
const MAKE_OPTIONS = /^(-j\d*|-[Bkns]+|--(jobs(=\d+)?|silent|quiet|keep-going|dry-run|no-print-directory))$/;

/** A program's name without its folder, its ending or its version. */
export function programName(program: string): string {
  return program
    .replace(/^.*[/\\]/, '')
    .toLowerCase()
    .replace(/\.(exe|cmd|bat)$|(@.*|[\d.]+(\.exe)?)$/, '');
}

/** Whether the words after a prefix are known to make it do another job than the one that the user allowed. */
export function changesTheJob(prefix: string[], further: string[]): boolean {
  const names = prefix.map(programName);
  if (TASK_RUNNERS.test(names.join(' '))) {
    const isOption = (word: string) => (/^g?make$/.test(names[0]!) ? MAKE_OPTIONS.test(word) : word.startsWith('-'));
    if (further.some((word, at) => !isOption(word) && !TAKES_VALUE.test(further[at - 1] ?? ''))) return true;
  }
  // What follows `--` goes to the script that was allowed.
  const own = further.includes('--') ? further.slice(0, further.indexOf('--')) : further;
  return own.some((word) => {
    const name = /^--?([^=]+)/.exec(word)?.[1];
    if (!name) return false;
    if (name.startsWith('config.') || (name === 'config' && names[0] === 'cargo')) return true;
    return REDIRECTING.some((each) => (name.length < SHORTEST_ABBREVIATION ? each === name : each.startsWith(name)));
  });
}

/** Whether a word names a likely secret, or a place outside the folder with this URI. It goes by spelling alone. */
export function reachesFar(word: string, folder: string, syntax: Syntax): boolean {
  const spell = (path: string) => (syntax === 'cmd' ? path.toLowerCase().replaceAll('\\', '/') : path);
  const home = spell(decodeURIComponent(new URL(folder).pathname)).replace(/^\/(?=[a-z]:)/, '');
  // A switch such as `/n` or `/f:NAME` is no path.
  const value = spell(syntax === 'cmd' ? word.replace(/^\/[\w-]+(:|$)/, '') : word);
  const paths = value.replace(/^-\w(?=[./])/, '').split(/[=,]|(?<!^[a-z]|=[a-z]):/);
  return paths.some((path) => {
    const isAbsolute = /^(\/|[a-z]:)/.test(path) && !`${path}/`.startsWith(`${home}/`);
    return isAbsolute || path.split('/').includes('..') || isLikelySecret(path, '');
  });
}
