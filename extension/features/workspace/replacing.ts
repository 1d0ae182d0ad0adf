import { findSpans, replaceSpans } from '../../core/edits/replace';
import { assertSize, MAX_EDIT_BYTES } from '../../core/workspace/text-file';
import { closestLines, findNearMatch } from './near-match';

export interface Replacement {
  oldText: string;
  newText: string;
  replaceAll?: boolean;
}

/** `place` names the text for the model. `remark` tells it of a match that was not exact. */
export function replaceIn(
  text: string,
  place: string,
  { oldText, newText, replaceAll }: Replacement,
): { text: string; remark?: string } {
  const spans = findSpans(text, oldText);
  if (spans.length > 1 && !replaceAll) {
    throw new Error(
      `oldText occurs ${spans.length} times in ${place}. Add neighbouring lines to it, or set replaceAll.`,
    );
  }
  assertSize(`The new text of ${place}`, spans.length * (newText.length - oldText.length), MAX_EDIT_BYTES);
  if (spans.length > 0) return { text: replaceSpans(text, spans, newText) };

  const near = findNearMatch(text, oldText, newText);
  if (!near) throw new Error(`oldText is not in ${place}. ${closestLines(text, oldText)}`);
  return {
    text: replaceSpans(text, [near.span], near.replacement),
    remark: `oldText matched line ${near.line} of ${place} only with other indentation or trailing blanks, so newText was indented to fit.`,
  };
}
