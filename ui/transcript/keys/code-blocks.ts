import type { Row } from '../../../shared/rows';
import { rpc } from '../../shell/rpc';
import { rowAt } from '../store/held-rows';
import type { View } from '../view';
import { lastRowOf, rowOf } from './focus';

const SCANNED_ROWS = 200;
/** A fence, or an indented block. Only drawing the row tells for sure. */
const MAYBE_CODE = /```|~~~|(?:^|\n\n)(?: {4}|\t)(?!\s*(?:[-*+]|\d+[.)]) )/;

/** Focuses the next or the previous code block, however far away. With none, the focus stays where it is. */
export async function focusCodeBlock(view: View, from: Element, direction: 1 | -1): Promise<void> {
  const { viewport } = view;
  const origin = rowOf(from) ?? viewport.readingRow();
  const isWanted = () => document.activeElement === from;
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;

  function focusIn(article: Element, index: number): boolean {
    const nearest = [...article.querySelectorAll<HTMLElement>('.markdown pre')]
      .filter((block) => !article.contains(from) || from.compareDocumentPosition(block) & side)
      .at(direction > 0 ? 0 : -1);
    if (!nearest) return false;
    nearest.focus({ preventScroll: true });
    viewport.goTo(index);
    viewport.reveal(index, nearest.parentElement ?? nearest);
    return true;
  }

  if (from.closest('article')) {
    const own = await viewport.articleFor(origin);
    if (!own || !isWanted() || focusIn(own, origin)) return;
  }
  for await (const [index, row] of readRows(view, origin + direction, direction)) {
    if (!isWanted()) return;
    if (row.kind !== 'reply' || !MAYBE_CODE.test(row.answer)) continue;
    viewport.goTo(index);
    const article = await viewport.articleFor(index);
    if (!article || !isWanted() || focusIn(article, index)) return;
    viewport.goTo(origin);
  }
}

/** Rows that are not held are read a page at a time, and not kept. */
async function* readRows(view: View, first: number, direction: 1 | -1): AsyncGenerator<[number, Row]> {
  let page = { start: 0, rows: [] as Row[] };
  for (let index = first; index >= 0 && index <= lastRowOf(view); index += direction) {
    let row = rowAt(view.rows.store.getState(), index) ?? page.rows[index - page.start];
    if (!row) {
      const start = direction > 0 ? index : Math.max(0, index + 1 - SCANNED_ROWS);
      page = await rpc.request('chat/rows', { chatId: view.chatId, start, count: SCANNED_ROWS });
      row = page.rows[index - page.start];
    }
    if (!row) throw new Error('Part of this chat is missing.');
    yield [index, row];
  }
}
