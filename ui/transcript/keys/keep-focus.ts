/**
 * Passes the focus to its row if this control is removed, as an approval's buttons are when the run is stopped. Returns a
 * function that stops watching.
 */
export function keepFocusInRow(control: Element): () => void {
  const article = control.closest('article');
  if (!article || article === control) return () => {};
  const changes = new MutationObserver(() => {
    if (control.isConnected) return;
    changes.disconnect();
    // A user who has gone to the editor is not called back.
    if (document.hasFocus() && document.activeElement === document.body) article.focus({ preventScroll: true });
  });
  changes.observe(article, { subtree: true, childList: true });
  return () => changes.disconnect();
}
