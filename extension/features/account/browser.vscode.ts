import * as vscode from 'vscode';
import type { Browser, Callback, OpenCallback } from './ports';

/** `listen` is for a host that can serve on loopback. */
export function editorBrowser(extensionId: string, listen?: OpenCallback): Browser {
  async function throughEditor(path: string): Promise<Callback> {
    const url = await outside(vscode.Uri.from({ scheme: vscode.env.uriScheme, authority: extensionId, path }));
    let handler: vscode.Disposable | undefined;
    const visited = new Promise<URLSearchParams>((resolve) => {
      handler = vscode.window.registerUriHandler({
        handleUri: (uri) => void (uri.path === path && resolve(new URLSearchParams(uri.query))),
      });
    });
    return { url, visited, close: () => void handler?.dispose() };
  }

  const throughLoopback = (serve: OpenCallback) => async (path: string) => {
    const callback = await serve(path);
    try {
      // On a remote this forwards the port to the user's machine.
      return { ...callback, url: await outside(vscode.Uri.parse(callback.url)) };
    } catch (error) {
      callback.close();
      throw error;
    }
  };

  return {
    // A Uri would decode the callback's address inside the query and spill its parameters. Text is passed on as it is.
    open: (url) => vscode.env.openExternal(url as unknown as vscode.Uri),
    callbacks: [throughEditor, ...(listen ? [throughLoopback(listen)] : [])],
  };
}

async function outside(uri: vscode.Uri): Promise<string> {
  return (await vscode.env.asExternalUri(uri)).toString(true);
}
