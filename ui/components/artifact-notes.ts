import { pageDrafts } from '../shell/page-drafts';

/** What the user has done on a document's card, and not sent. */
export interface ArtifactNotes {
  /** By the heading or step that each is about. The empty name is the whole document. */
  comments: Record<string, string>;
  /** The one being written. Absent while the form is closed. */
  place?: string;
  /** The user has asked for all of a long document. */
  isWhole?: boolean;
}

const NO_NOTES: ArtifactNotes = { comments: {} };
const LONGEST_PLACE = 80;
const MOST_PLACES = 200;

const { useDraft, read, write } = pageDrafts<ArtifactNotes>('comments-v1');

export function useArtifactNotes(
  chatId: string,
  index: number,
): [ArtifactNotes, (change: Partial<ArtifactNotes>) => void] {
  const key = `${chatId} ${index}`;
  return [useDraft(key) ?? NO_NOTES, (change) => write(key, { ...NO_NOTES, ...read(key), ...change })];
}

/** A document's headings and outermost list items, each under a name of its own. */
export function placesIn(markdown: string): string[] {
  const places = new Set<string>();
  let fence: string | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    const mark = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    const [, number = '', words] = (!fence && /^(?:#{1,6} |[-*+] (?:\[[ x]\] )?|(\d+[.)] ))(.*)/.exec(line)) || [];
    const plain = words?.replace(/\*\*|`/g, '').trim();
    if (!plain) continue;
    const name = `“${number}${shortened(plain)}”`;
    places.add(places.has(name) ? `${name} (item ${places.size + 1})` : name);
    if (places.size === MOST_PLACES) break;
  }
  return [...places];
}

/** The message that carries the comments, if there are any. */
export function wordComments(title: string, comments: ArtifactNotes['comments']): string | undefined {
  const given = Object.entries(comments).filter(([, text]) => text.trim());
  if (given.length === 0) return undefined;
  const lines = given.map(([place, text]) => `- On ${place || 'the whole'}: ${text.trim()}`);
  return [`My comments on “${title}”:`, ...lines].join('\n');
}

function shortened(text: string): string {
  const characters = Array.from(text.slice(0, 4 * LONGEST_PLACE));
  return characters.length > LONGEST_PLACE ? `${characters.slice(0, LONGEST_PLACE).join('')}…` : text;
}
