import type { Check } from './check';

/** They change what is printed or fetched, and not what is tested or whether a failure counts. */
const HARMLESS =
  /^(-q|-v+|-B|-o|--quiet|--silent|--verbose|--offline|--no-color|--no-fail-fast|--no-daemon|--console=plain|--tb=\w+|-count=1|2>&1|(CI|NO_COLOR|FORCE_COLOR)=\w+)$/;
/** Anything else may pipe, chain or expand, and so hide the exit code. */
const PLAIN_WORD = /^[\w./:=@+,-]+$/;
const CHANGE_OF_FOLDER = /^cd +([\w./-]+) *&& */;

/** The folder that a command really runs in, as a path from where it was started, and what runs there. */
export function splitFolder(command: string): { folder: string; rest: string } {
  const [start = '', folder = '.'] = CHANGE_OF_FOLDER.exec(command.trim()) ?? [];
  return { folder, rest: command.trim().slice(start.length) };
}

/** Whether a command runs all of a check, and ends with that check's own exit code. */
export function runsAllOf(check: Check, command: string): boolean {
  if (command === check.command) return true;
  const essence = essenceOf(command);
  return (
    essence !== undefined && [check.command, ...(check.spellings ?? [])].some((each) => essenceOf(each) === essence)
  );
}

function essenceOf(command: string): string | undefined {
  const words = command.split(/ +/).filter((word) => !HARMLESS.test(word));
  return words.every((word) => PLAIN_WORD.test(word)) ? words.join(' ') : undefined;
}
