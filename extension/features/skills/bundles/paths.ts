import { oneLine } from '../../../core/text';

export const SKILL_FILE: RegExp = /^skill\.md$/i;

const LONGEST_PATH = 512;
/** Could break a line, reorder what the user reads, or act as a separator on Windows. */
const UNSAFE_CHARACTER = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\uFFFD\\]/u;
/** Empty, `.`, `..`, Git's own folder, or with an ending that Windows drops. */
const UNSAFE_NAME = /^$|[. ]$|^\.git$/i;

export function isSafePath(path: string): boolean {
  if (path.length > LONGEST_PATH || UNSAFE_CHARACTER.test(path) || /^[a-z]:/i.test(path)) return false;
  return !path.split('/').some((name) => UNSAFE_NAME.test(name));
}

/** A stranger's text in a message. */
export function quoted(text: string): string {
  return oneLine(JSON.stringify(text), 200);
}

/** With its closing slash, and empty for the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A name that can be typed after a slash command. Empty for a text without a letter or a digit. */
export function slugOf(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.join('-')].slice(0, 64).join('').replace(/-$/, '');
}
