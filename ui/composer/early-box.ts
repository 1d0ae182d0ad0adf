import { focusOnceHere } from '../components/focus';
import { useChat } from '../shell/chat-store';
import type { UiFeature } from '../shell/slots';
import { endWord } from './completion';
import { writeMessageText } from './message';
import type { Typed } from './message-box';
import { submitMessage, submitOnceConnected } from './submit';

type EarlyBox = HTMLTextAreaElement & { held?: MessageEvent[] };

/**
 * The page comes with a plain box, which takes the typing until this script has arrived. `mount` puts the composer in its
 * place, which gets the text, the caret and the focus, and does what the keys would have done in it. Then it hears
 * what the host has said meanwhile.
 */
export function replaceEarlyBox(container: HTMLElement, features: UiFeature[], mount: (typed?: Typed) => void): void {
  const early = container.querySelector<EarlyBox>('textarea')!;
  function replace(): void {
    const { value, selectionStart, selectionEnd, selectionDirection, dataset, held = [] } = early;
    const isSent = dataset.sent === value;
    const isFocused = document.activeElement === early;
    const sendKey = dataset.sendKey === 'ctrl+enter' ? 'ctrl+enter' : 'enter';
    useChat.setState(({ environment }) => ({ environment: { ...environment, sendKey } }));
    writeMessageText(value);
    mount(isSent || dataset.pasted ? undefined : { text: value, caret: selectionStart });
    const box = container.querySelector('textarea');
    box?.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
    if (isFocused) focusOnceHere({ current: box });

    const triggers = features.flatMap((feature) => feature.composerTriggers ?? []);
    // Only a word that was typed attaches what it names.
    const typed = dataset.pasted ? '' : value + (isSent ? ' ' : '');
    for (const { index } of typed.matchAll(/(?<=\S)\s/g)) endWord(triggers, value, index);
    // VS Code rebuilds a moved view from its first HTML, so only the host can say whether Enter still sends.
    const enterSends = () => useChat.getState().environment.sendKey === 'enter';
    if (isSent && dataset.sentBy === 'enter') submitOnceConnected(value, features, enterSends);
    else if (isSent) submitMessage(features);

    // Copies, since Chromium keeps an event stopped that was stopped at the window.
    for (const { data, origin } of held) dispatchEvent(new MessageEvent('message', { data, origin }));
  }
  // An input method would lose the word that it is in the middle of.
  if (early.dataset.composing) early.addEventListener('compositionend', replace, { once: true });
  else replace();
}
