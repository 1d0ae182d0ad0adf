import type { Gap } from '../../../core/model';

/** The cursor, with the bounded text around it as the document has it. */
export interface Spot extends Gap {
  uri: string;
  offset: number;
}

export interface Completion {
  text: string;
  /** How many characters after the cursor it replaces. */
  replaces: number;
}

const AUTO_CLOSED = /^[)\]}>"'`]*/;

/** What is left of the text that was offered at `old`, if the user has since typed only its start. */
export function restOf(text: string, old: Spot, now: Spot): Completion | undefined {
  const typedLength = now.offset - old.offset;
  if (now.uri !== old.uri || typedLength < 0 || typedLength >= Math.max(text.length, 1)) return undefined;
  const expected = old.before + text.slice(0, typedLength);
  if (now.before.length < old.before.length || !expected.endsWith(now.before)) return undefined;

  const rest = text.slice(typedLength);
  // The editor may have closed a bracket or a quote that was typed.
  const closers = typedLength > 0 ? AUTO_CLOSED.exec(now.after)![0] : '';
  for (let replaces = 0; replaces <= closers.length; replaces++) {
    const added = closers.slice(0, replaces);
    const isSame = now.after.length >= old.after.length && (added + old.after).startsWith(now.after);
    if (isSame && holdsInOrder(rest, added)) return { text: rest === added ? '' : rest, replaces };
  }
  return undefined;
}

function holdsInOrder(text: string, characters: string): boolean {
  let from = 0;
  return characters.split('').every((character) => (from = text.indexOf(character, from) + 1) > 0);
}
