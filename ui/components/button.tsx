import VscodeButton from '@vscode-elements/react-elements/dist/components/VscodeButton.js';
import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';

interface ButtonProps {
  children: ReactNode;
  onClick(event: MouseEvent): void;
  secondary?: boolean;
  /** It keeps its focus, so that a keyboard user does not lose their place while an action runs. */
  disabled?: boolean;
  className?: string;
  'aria-label'?: string;
}

export function Button({ onClick, disabled = false, ...rest }: ButtonProps): ReactNode {
  return (
    <VscodeButton
      {...rest}
      // On a custom element React writes `true` as an empty string, which means false.
      aria-disabled={disabled ? 'true' : undefined}
      onClick={(event) => disabled || onClick(event)}
      // In the capture phase, because the click may remove the button before the key bubbles.
      onKeyDownCapture={consumeActivationKey}
    />
  );
}

/** The element clicks on key down and leaves the key's default alone: it would scroll, or type where focus went. */
function consumeActivationKey(event: KeyboardEvent): void {
  if (event.key === ' ' || event.key === 'Enter') event.preventDefault();
}
