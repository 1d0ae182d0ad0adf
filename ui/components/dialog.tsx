import { useLayoutEffect, useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import './dialog.css';
import { wrapTab } from './focus';
import { IconButton } from './icon-button';
import { pressedKey } from './keys';
import { LiveRegion } from './live-region';

interface DialogFrameProps {
  title: string;
  /** `toolbar` opens upwards from the composer's toolbar, like a menu. */
  placement?: 'top' | 'toolbar';
  className?: string;
  /** Makes it an alert dialog. A screen reader reads the element of this id on opening. */
  warningId?: string;
  close(): void;
  children: ReactNode;
}

/** A modal dialog. It keeps the focus inside, and the browser returns it on closing. */
export function Dialog(props: DialogFrameProps): ReactNode {
  const { title, placement = 'top', className = '', warningId, close, children } = props;
  const ref = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    // A VS Code element can take focus only after its first render, which comes a microtask later.
    queueMicrotask(() => dialog.querySelector<HTMLElement>('[data-initial-focus]')?.focus());
    return () => dialog.close();
  }, []);

  // In the capture phase, because a dropdown swallows Escape even while it is closed.
  function closeOnEscape(event: KeyboardEvent): void {
    if (pressedKey(event) !== 'Escape' || (event.target as Element).matches('vscode-single-select[open]')) return;
    event.preventDefault();
    event.stopPropagation();
    close();
  }

  // The body covers the whole box, so only a press on the backdrop lands on the dialog itself.
  function closeOnBackdrop(event: MouseEvent): void {
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    close();
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- only to close it and to keep the focus
    <dialog
      ref={ref}
      className={`dialog dialog-at-${placement} ${className}`}
      role={warningId && 'alertdialog'}
      aria-label={title}
      aria-describedby={warningId}
      onKeyDown={wrapTab}
      onKeyDownCapture={closeOnEscape}
      onMouseDown={closeOnBackdrop}
      onClose={close}
    >
      <div className="dialog-body">
        {placement === 'top' && (
          <div className="dialog-header">
            <h2>{title}</h2>
            <IconButton icon="close" label="Close" onClick={close} />
          </div>
        )}
        {children}
      </div>
      <LiveRegion />
    </dialog>
  );
}
