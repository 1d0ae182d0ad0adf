import type { FocusEvent, KeyboardEvent, ReactNode } from 'react';
import { useView, type View } from '../view';
import { focusLatest, focusRow, rowOf } from './focus';

// The feed is one tab stop. Tab walks the controls of the focused row only, and then leaves.

const CONTROLS = 'a[href], button, input, textarea, vscode-button, [tabindex="0"]';

/** Takes the focus on its way into the feed, before any row's control can, and passes it to a row. */
export function FeedEntrance({ side }: { side: 'before' | 'after' }): ReactNode {
  const view = useView();

  function enter({ relatedTarget }: FocusEvent): void {
    if (relatedTarget?.closest('.transcript-scroller')) return;
    void (side === 'before' && view.viewport.isAway() ? focusRow(view, view.viewport.readingRow()) : focusLatest(view));
  }

  // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The focus never rests here.
  return <div tabIndex={0} onFocus={enter} />;
}

export function steerTab(event: KeyboardEvent<HTMLElement>, { viewport }: View): void {
  const target = event.target as HTMLElement;
  const article = target.closest('article');
  const index = rowOf(target);
  const { first, last } = viewport.rowsInView();
  const next = article && nextStop(article, target, event.shiftKey);

  if (next && index !== undefined) {
    event.preventDefault();
    if (index < first || index > last) viewport.goTo(index);
    next.focus({ preventScroll: next === article });
  } else {
    // The browser moves on from the entrance, and so passes over the other rows.
    const { previousElementSibling, nextElementSibling } = event.currentTarget;
    ((event.shiftKey ? previousElementSibling : nextElementSibling) as HTMLElement).focus();
  }
}

function nextStop(article: HTMLElement, from: HTMLElement, isBackward: boolean): HTMLElement | undefined {
  const controls = [...article.querySelectorAll<HTMLElement>(CONTROLS)];
  const lying = (side: number) => (control: Element) => from.compareDocumentPosition(control) & side;
  if (isBackward) return [article, ...controls].findLast(lying(Node.DOCUMENT_POSITION_PRECEDING));
  // An approval comes after its card in reading order, but is the first stop. Shift+Tab goes back through the card.
  const approval = from === article ? controls.find((control) => control.closest('.approval')) : undefined;
  return approval ?? controls.find(lying(Node.DOCUMENT_POSITION_FOLLOWING));
}
