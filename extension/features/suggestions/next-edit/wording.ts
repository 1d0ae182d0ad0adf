import { counted } from '../../../../shared/amounts';
import { wordChangesOf } from './layout';
import { spanOf, type LineEdit } from './line-edit';

const lineCount = (count: number): string => counted(count, 'line');
const quoted = (text: string): string => (text.trim() ? `“${text.trim()}”` : 'spaces');

/** Where an edit is, without any of its text. */
export function placeOf(edit: LineEdit): string {
  const { first, last } = spanOf(edit);
  return first === last ? `line ${first + 1}` : `lines ${first + 1} to ${last + 1}`;
}

/** What an edit does, short enough to be heard. */
export function summaryOf(edit: LineEdit): string {
  const { line, removed, added } = edit;
  if (removed.length === 0) return `add ${lineCount(added.length)} ${line > 0 ? 'below' : 'above'} ${placeOf(edit)}`;
  if (added.length === 0) return `remove ${placeOf(edit)}`;
  const changes = removed.length === 1 ? wordChangesOf(edit) : undefined;
  if (!changes) return `replace ${placeOf(edit)} with ${lineCount(added.length)}`;
  const phrases = changes.map(({ start, end, text }) => {
    const gone = removed[0]!.slice(start, end);
    if (!gone) return `add ${quoted(text)}`;
    return text ? `replace ${quoted(gone)} with ${quoted(text)}` : `remove ${quoted(gone)}`;
  });
  return `on ${placeOf(edit)}, ${[...new Set(phrases)].join(', and ')}`;
}
