import { useLayoutEffect, useRef, type FocusEvent, type KeyboardEvent, type RefObject } from 'react';

/** A ref for a part that may go while it holds the focus, which then passes to `heir` instead of getting lost. */
export function useFocusHeir<Part extends HTMLElement>(heir: RefObject<HTMLElement | null>): RefObject<Part | null> {
  const ref = useRef<Part>(null);
  useLayoutEffect(() => {
    const part = ref.current;
    const passOn = () => heir.current?.focus();
    return () => {
      // A page keeps its active element while the user works in the editor, and must not call them back.
      if (document.hasFocus() && part?.contains(document.activeElement)) passOn();
    };
  }, [heir]);
  return ref;
}

/** Waits until the page has the focus. A slow start may ask for it after the user has gone on to type in the editor. */
export function focusOnceHere(part: RefObject<HTMLElement | null>): void {
  const focus = () => part.current?.focus();
  if (document.hasFocus()) focus();
  else addEventListener('focus', focus, { once: true });
}

/** Selects a suggested text, for typing over. The focus comes again with the window's, which must not select what was typed. */
export function selectIfStill(suggested: string, { target }: FocusEvent<HTMLInputElement>): void {
  if (target.value === suggested) target.select();
}

/** Makes Tab go round. A modal dialog alone would let it out of the webview, into the workbench. */
export function wrapTab(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'Tab' || event.ctrlKey || event.altKey || event.metaKey) return;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('*')].filter(
    (element) => element.tabIndex >= 0 || element.shadowRoot?.delegatesFocus,
  );
  const onwards = event.shiftKey ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  if (stops.some((stop) => (event.target as Node).compareDocumentPosition(stop) & onwards)) return;
  event.preventDefault();
  stops.at(event.shiftKey ? -1 : 0)?.focus();
}
