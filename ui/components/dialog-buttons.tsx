import type { ReactNode, Ref } from 'react';
import { Button } from './button';

interface DialogButtonsProps {
  /** The button that goes ahead. */
  verb: string;
  disabled?: boolean;
  /** For a dialog that has nothing to fill in. */
  takesFocus?: boolean;
  ref?: Ref<HTMLDivElement>;
  act(): void;
  close(): void;
}

/** Cancel, and the main button of a dialog. */
export function DialogButtons({ verb, disabled, takesFocus, ref, act, close }: DialogButtonsProps): ReactNode {
  return (
    <div ref={ref} className="dialog-buttons">
      <Button secondary onClick={close}>
        Cancel
      </Button>
      {/* The second half of the double click that opened the dialog is no answer. */}
      <Button data-initial-focus={takesFocus} disabled={disabled} onClick={({ detail }) => detail < 2 && act()}>
        {verb}
      </Button>
    </div>
  );
}
