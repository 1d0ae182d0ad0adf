import type { Environment } from '../../shared/chats';

// VS Code shows a page only once it has loaded, and each file is a round trip to the host. So the page holds a plain
// message box and asks for no file until it has loaded. `ui/composer/early-box.ts` then takes over.

export function earlyBox(sendKey: Environment['sendKey']): string {
  return `<textarea id="early-box" rows="1" data-send-key="${sendKey}" aria-label="Message, while the chat loads" placeholder="Ask, or describe a change"></textarea>`;
}

/** Shown when one of the page's first files does not arrive. */
export const LOAD_PROBLEM: string = `<p id="load-problem" role="alert" hidden>A part of the chat did not load. Copy what you have just typed, and run “Developer: Reload Webviews”. Your chats are kept.</p>`;

/** Draws it where the composer will be. */
export const EARLY_STYLE: string = `
#early-box {
  position: fixed; inset: auto 0 10px; box-sizing: border-box; field-sizing: content; resize: none;
  width: min(100% - 24px, 926px); min-height: 66px; max-height: 40vh; margin: 0 auto; padding: 8px 10px 36px;
  border: 1px solid var(--vscode-input-border, var(--vscode-widget-border, transparent)); border-radius: 8px; outline: none;
  background: var(--vscode-input-background); color: var(--vscode-input-foreground);
  font: var(--vscode-font-size) / 20px var(--vscode-font-family);
}
#load-problem { position: fixed; inset: 12px 12px auto; margin: 0; color: var(--vscode-errorForeground); }
#early-box:focus { border-color: var(--vscode-focusBorder); }
#early-box::placeholder { color: var(--vscode-input-placeholderForeground); }`;

/**
 * It holds the host's messages, which VS Code delivers from the load on, for the composer.
 * It adds the scripts as elements: with `import()`, they and all that they import would inherit its nonce.
 */
export const EARLY_SCRIPT: string = `{
  const { folder } = document.currentScript.dataset;
  const box = document.getElementById('early-box');
  box.held = [];
  addEventListener('message', (event) => {
    if (!box.isConnected) return;
    event.stopImmediatePropagation();
    box.held.push(event);
  });
  addEventListener('focus', () => box.focus(), { once: true });
  box.addEventListener('compositionstart', () => (box.dataset.composing = 'true'));
  box.addEventListener('compositionend', () => delete box.dataset.composing);
  box.addEventListener('input', ({ inputType }) => inputType?.startsWith('insertFrom') && (box.dataset.pasted = 'true'));
  box.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    const key = event.ctrlKey || event.metaKey ? 'ctrl+enter' : 'enter';
    if (key === 'enter' && box.dataset.sendKey !== 'enter') return;
    event.preventDefault();
    box.dataset.sent = box.value;
    box.dataset.sentBy = key;
  });

  const add = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));
  const onerror = () => (document.getElementById('load-problem').hidden = false);
  const run = () => ['composer.js', 'transcript.js'].forEach((name) => add('script', { type: 'module', src: folder + name, onerror }));
  const runUnstyled = () => {
    onerror();
    run();
  };
  addEventListener('load', () => {
    add('link', { id: 'vscode-codicon-stylesheet', rel: 'stylesheet', href: folder + 'styles.css', onload: run, onerror: runUnstyled });
    for (const name of ['shell.js', 'composer.js', 'rolldown-runtime.js', 'transcript.js']) add('link', { rel: 'modulepreload', href: folder + name });
  }, { once: true });
}`;
