import { changesTheJob, programName } from './further-words';
import { splitCommand, type Syntax } from './split-command';

const names = (list: string) => new Set(list.split(/\s+/));

/** Their name alone says what they do. */
const ONE_JOB = names(`echo ls dir pwd true wc head tail grep findstr pytest unittest mypy pyright ruff flake8 pylint
  tsc jest vitest mocha eslint oxlint prettier rspec rubocop phpunit ctest`);

/** Their further arguments are a program to run, something to destroy, or somewhere to send data. */
const NEVER = names(`env sudo su doas runas xargs find awk gawk sed nohup nice ionice timeout watch setsid stdbuf chroot
  flock strace script busybox parallel cmd powershell pwsh wsl start open xdg-open osascript rm rmdir del erase rd mv
  move cp copy ln dd tee shred truncate chmod chown kill pkill killall taskkill curl wget nc ssh scp sftp rsync tar
  docker podman kubectl gh aws gcloud az reg sqlite psql mysql cat type taskset xvfb-run rustup conda mamba micromamba nix mise`);

/** The next word is a program, which is judged in turn. */
const RUNNERS =
  /^(npx|bunx|uvx|(npm|pnpm|yarn|bundle) exec|(pnpm|yarn) dlx|(uv|poetry|pipenv|pdm|pipx|hatch|rye|pixi) run|(python|py) -m)$/;
/** The next word names a script or a task. */
const SCRIPTS = /^(npm|pnpm|yarn|bun|deno|go|composer|turbo|nx|lerna) (run|run-script|task)$/;
const OPEN_ENDED = names(
  `install i ci update up upgrade add get x exec eval config publish uninstall remove tool pip env shell repl create init
  workspace workspaces recursive explore`,
);
/** A program that is given one of these is a wrapper, which would run it with any arguments. */
const RUNS_ANYTHING = names(
  'node python sh bash zsh ruby perl php java npm npx pnpm yarn bun deno uv git cargo go make',
);
const GIT_SUBCOMMANDS = names('add blame commit diff log ls-files rev-parse show status');

/** A name or a path, and no option of either system. */
const PLAIN = /^[\p{L}\p{N}_@.][\p{L}\p{N}_@:./\\-]*$|^\/(?!dev\/|proc\/)[\w.-]+\/[\w./-]+$/u;

/** The prefixes that would allow each part of a command, such as `npm test`. None unless every part has a safe one. */
export function prefixesFor(command: string, syntax: Syntax): string[] {
  const prefixes = (splitCommand(command, syntax) ?? []).map((words) => {
    const prefix = prefixOf(words);
    return prefix && !changesTheJob(prefix, words.slice(prefix.length)) ? prefix.join(' ') : undefined;
  });
  return prefixes.every((prefix) => prefix !== undefined) ? [...new Set(prefixes)] : [];
}

function prefixOf(words: string[]): string[] | undefined {
  const [program = '', second = '', third = ''] = words;
  const name = programName(program);
  if (!PLAIN.test(program) || NEVER.has(name)) return undefined;
  if (ONE_JOB.has(name)) return [program];
  const runner = [name, `${name} ${second}`].findIndex((start) => RUNNERS.test(start)) + 1;
  if (runner > 0) {
    const inner = prefixOf(words.slice(runner));
    return inner && [...words.slice(0, runner), ...inner];
  }
  if (SCRIPTS.test(`${name} ${second}`)) return PLAIN.test(third) ? [program, second, third] : undefined;
  if (name === 'git') return GIT_SUBCOMMANDS.has(second) ? [program, second] : undefined;
  const isOpenEnded = OPEN_ENDED.has(second) || NEVER.has(second) || RUNS_ANYTHING.has(programName(second));
  // A bare interpreter, or one with an option such as `-c`, would run anything.
  return PLAIN.test(second) && !isOpenEnded ? [program, second] : undefined;
}
