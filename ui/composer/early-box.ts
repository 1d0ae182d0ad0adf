import { focusOnceHere } from '../components/focus';
import { useChat } from '../shell/chat-store';
import type { UiFeature } from '../shell/slots';
import { endWord } from './completion';
import { writeMessageText } from './message';
import { submitMessage } from './submit';

/**
 * The page comes with a plain box, which takes the typing until this script has arrived. `mount` puts the composer in its
 * place, which gets the text, the caret and the focus, and does what the keys would have done in it.
 */
export function replaceEarlyBox(container: HTMLElement, features: UiFeature[], mount: () => void): void {
  const early = container.querySelector('textarea')!;
  function replace(): void {
    const { value, selectionStart, selectionEnd, selectionDirection, dataset } = early;
    const isFocused = document.activeElement === early;
    const sendKey = dataset.sendKey === 'ctrl+enter' ? 'ctrl+enter' : 'enter';
    useChat.setState(({ environment }) => ({ environment: { ...environment, sendKey } }));
    writeMessageText(value);
    mount();
    const box = container.querySelector('textarea');
    box?.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
    if (isFocused) focusOnceHere({ current: box });

    const isSent = dataset.sent === value;
    const triggers = features.flatMap((feature) => feature.composerTriggers ?? []);
    // Only a word that was typed attaches what it names.
    const typed = dataset.pasted ? '' : value + (isSent ? ' ' : '');
    for (const { index } of typed.matchAll(/(?<=\S)\s/g)) endWord(triggers, value, index);
    if (isSent) submitMessage(features);
  }
  // An input method would lose the word that it is in the middle of.
  if (early.dataset.composing) early.addEventListener('compositionend', replace, { once: true });
  else replace();
}
