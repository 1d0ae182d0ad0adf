import { ANSWER_PREVIEW, type Row } from '../../../shared/rows';
import { head } from '../text';

/** What a user pastes is mostly logs and files, which they have no wish to scroll through again. */
const MESSAGE_PREVIEW: number = 4000;

/** A row as the UI gets it. A reply stays whole while it streams, because more is appended to it. */
export function previewOf(row: Row): Row {
  if (row.kind === 'user') {
    const [text, omitted] = cut(row.text, MESSAGE_PREVIEW);
    return omitted ? { ...row, text, omitted } : row;
  }
  if (row.kind !== 'reply' || row.state === 'streaming') return row;
  const [answer, omitted] = cut(row.answer, ANSWER_PREVIEW);
  const [reasoning, omittedReasoning] = cut(row.reasoning, ANSWER_PREVIEW);
  return omitted || omittedReasoning ? { ...row, answer, omitted, reasoning, omittedReasoning } : row;
}

function cut(text: string, length: number): [kept: string, omitted?: number] {
  if (text.length <= length) return [text];
  const kept = head(text, length);
  return [kept, text.length - kept.length];
}
