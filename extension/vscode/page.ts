import * as vscode from 'vscode';
import type { Environment } from '../../shared/chats';
import { earlyBox, EARLY_SCRIPT, EARLY_STYLE, LOAD_PROBLEM } from './early-box';

/** The webview's page. It may load the extension's own files and nothing else: no image, frame, form or other host. */
export function pageHtml(webview: vscode.Webview, assets: vscode.Uri, sendKey: Environment['sendKey']): string {
  const folder = `${webview.asWebviewUri(assets).toString()}/`;
  const own = webview.cspSource;
  const nonce = crypto.randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    // Workers inherit this, and those of embedded models load their runtimes from blobs.
    `script-src ${own} 'nonce-${nonce}' blob: 'wasm-unsafe-eval'`,
    `style-src ${own} 'nonce-${nonce}'`,
    `font-src ${own}`,
    `connect-src ${own} blob:`,
    'worker-src blob:',
  ].join('; ');

  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${attribute(policy)}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Outrigger chat</title>
    <style nonce="${nonce}">${EARLY_STYLE}</style>
  </head>
  <body>
    ${LOAD_PROBLEM}
    <main id="transcript"></main>
    <div id="composer">${earlyBox(sendKey)}</div>
    <script nonce="${nonce}" data-folder="${attribute(folder)}">${EARLY_SCRIPT}</script>
  </body>
</html>`;
}

function attribute(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
}
