import { createElement, useEffect, type ReactNode, type RefObject } from 'react';
import { Boundary } from './boundary';
import { useChat } from './chat-store';
import { closeDialog, useDialog } from './dialogs';
import type { UiFeature } from './slots';

interface DialogHostProps {
  features: UiFeature[];
  /** Takes the focus after a dialog whose opener is gone, or was outside this page. */
  fallbackFocus: RefObject<HTMLElement | null>;
}

export function DialogHost({ features, fallbackFocus }: DialogHostProps): ReactNode {
  const { name, row } = useDialog();
  const chatId = useChat((state) => state.chat?.id);

  useEffect(() => {
    if (!name) return undefined;
    const fallback = fallbackFocus.current;
    return () => {
      if (document.activeElement === document.body) fallback?.focus();
    };
  }, [name, fallbackFocus]);

  const dialog = name && features.find(({ dialogs }) => dialogs?.[name])?.dialogs?.[name];
  if (!dialog || !chatId) return null;
  return (
    <Boundary key={`${name} ${row}`} name="This dialog">
      {createElement(dialog, { chatId, row, close: closeDialog })}
    </Boundary>
  );
}
