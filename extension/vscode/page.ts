import * as vscode from 'vscode';

/** The webview's page. It may load the extension's own files and nothing else: no image, frame, form or other host. */
export function pageHtml(webview: vscode.Webview, assets: vscode.Uri): string {
  const folder = `${webview.asWebviewUri(assets).toString()}/`;
  const own = webview.cspSource;
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    // Workers inherit this, and those of embedded models load their runtimes from blobs.
    `script-src ${own} blob: 'wasm-unsafe-eval'`,
    `style-src ${own}`,
    `font-src ${own}`,
    `connect-src ${own} blob:`,
    'worker-src blob:',
  ].join('; ');

  // The scripts are async so that neither waits for the other.
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${attribute(policy)}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Outrigger chat</title>
    <link id="vscode-codicon-stylesheet" rel="stylesheet" href="${attribute(folder)}styles.css" />
    <link rel="modulepreload" href="${attribute(folder)}shell.js" />
    <link rel="modulepreload" href="${attribute(folder)}rolldown-runtime.js" />
  </head>
  <body>
    <main id="transcript"></main>
    <div id="composer"></div>
    <script type="module" async src="${attribute(folder)}composer.js"></script>
    <script type="module" async src="${attribute(folder)}transcript.js"></script>
  </body>
</html>`;
}

function attribute(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
}
