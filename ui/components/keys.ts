import type { KeyboardEvent } from 'react';

/** The key that was pressed, or undefined while an input method is using it. Every text field reads keys through this. */
export function pressedKey({ nativeEvent }: KeyboardEvent): string | undefined {
  // Safari ends the composition before it reports the confirming Enter, and marks that key only with code 229.
  return nativeEvent.isComposing || nativeEvent.keyCode === 229 ? undefined : nativeEvent.key;
}

/** What this keyboard calls the key that goes with Enter to send. */
export const commandKeyName: string = navigator.userAgent.includes('Mac') ? 'Cmd' : 'Ctrl';
