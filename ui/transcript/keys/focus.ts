import type { View } from '../view';

/** The index of the row that an element is in. */
export function rowOf(element: Element | null): number | undefined {
  const index = element?.closest<HTMLElement>('.feed > article')?.dataset.index;
  return index === undefined ? undefined : Number(index);
}

export function lastRowOf({ rows }: View): number {
  return rows.store.getState().rowCount - 1;
}

/** Shows a row from its start, and focuses it. Arriving at the chat's end resumes following. */
export async function focusRow(view: View, index: number): Promise<void> {
  const { viewport } = view;
  if (index < 0 || index > lastRowOf(view)) return;
  viewport.goTo(index);
  const article = await focusWhenMounted(view, index);
  if (!article) return;
  viewport.reveal(index, article);
  if (index === lastRowOf(view) && !viewport.isAway()) viewport.resume();
}

/** Resumes following, and focuses the last row. */
export async function focusLast(view: View): Promise<void> {
  view.viewport.resume();
  await focusWhenMounted(view, lastRowOf(view));
}

/** As `focusLast`, but prefers a call that waits for approval: others may be queued after it. */
export async function focusLatest(view: View): Promise<void> {
  const { rows, viewport } = view;
  const [waiting] =
    [...rows.store.getState().current].find(([, row]) => row.kind === 'tool' && row.state === 'waiting') ?? [];
  if (waiting === undefined) return focusLast(view);
  viewport.resume();
  if (waiting < viewport.rowsInView().first) viewport.goTo(waiting);
  await focusWhenMounted(view, waiting);
}

/** Focuses a row without scrolling to it. */
export async function focusWhenMounted({ viewport }: View, index: number): Promise<HTMLElement | undefined> {
  const origin = document.activeElement;
  const article = await viewport.articleFor(index);
  // The reader may have gone on to something else while the row loaded.
  if (document.activeElement !== origin && document.activeElement !== document.body) return undefined;
  article?.focus({ preventScroll: true });
  return article;
}
