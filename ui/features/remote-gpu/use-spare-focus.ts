import { useEffect, useRef, type RefObject } from 'react';

/** A ref for a row of buttons. The first takes the focus when the control that had it, or was to get it back, has gone. */
export function useSpareFocus(): RefObject<HTMLDivElement | null> {
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const isLost = document.hasFocus() && document.activeElement === document.body;
    if (isLost) buttons.current?.querySelector('vscode-button')?.focus();
  });
  return buttons;
}
