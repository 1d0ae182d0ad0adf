import type { Environment } from '../../shared/chats';

/** The key that was pressed, or undefined while an input method is using it. Every text field reads keys through this. */
export function pressedKey({ nativeEvent }: { nativeEvent: KeyboardEvent }): string | undefined {
  // Safari ends the composition before it reports the confirming Enter, and marks that key only with code 229.
  return nativeEvent.isComposing || nativeEvent.keyCode === 229 ? undefined : nativeEvent.key;
}

const isMac = navigator.userAgent.includes('Mac');

/** What this keyboard calls the key that goes with most shortcuts. */
export const commandKeyName: string = isMac ? 'Cmd' : 'Ctrl';
export const altKeyName: string = isMac ? 'Option' : 'Alt';
export const steerKeyName: string = `${altKeyName}+Enter`;

export function sendKeyName({ sendKey }: Environment): string {
  return sendKey === 'enter' ? 'Enter' : `${commandKeyName}+Enter`;
}
