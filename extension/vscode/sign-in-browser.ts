import * as vscode from 'vscode';
import type { Browser, Callback, OpenCallback } from '../core/sign-in-browser';

const waiting = new Set<(uri: vscode.Uri) => void>();
let handler: vscode.Disposable | undefined;

/** An extension may have only one handler, so sign-ins that overlap share it. */
function awaitVisit(path: string): Omit<Callback, 'url'> {
  let visit: (uri: vscode.Uri) => void;
  const visited = new Promise<URLSearchParams>((resolve) => {
    visit = (uri) => void (uri.path === path && resolve(new URLSearchParams(uri.query)));
    waiting.add(visit);
  });
  handler ??= vscode.window.registerUriHandler({ handleUri: (uri) => waiting.forEach((each) => each(uri)) });
  function close(): void {
    waiting.delete(visit);
    if (waiting.size > 0) return;
    handler?.dispose();
    handler = undefined;
  }
  return { visited, close };
}

/** `listen` is for a host that can serve on loopback. */
export function editorBrowser(extensionId: string, listen?: OpenCallback): Browser {
  async function throughEditor(path: string): Promise<Callback> {
    const url = await outside(vscode.Uri.from({ scheme: vscode.env.uriScheme, authority: extensionId, path }));
    return { url, ...awaitVisit(path) };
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
    open,
    callbacks: [throughEditor, ...(listen ? [throughLoopback(listen)] : [])],
  };
}

/**
 * The address goes as text, because a Uri would decode the callback inside the query and spill its parameters. VS Code on
 * the web does the same to any address that it reroutes, such as a loopback one, so that is rerouted here first.
 */
async function open(url: string): Promise<boolean> {
  const { origin, pathname, search } = new URL(url);
  const page = origin + pathname;
  const rerouted = vscode.env.uiKind === vscode.UIKind.Web ? await outside(vscode.Uri.parse(page)) : page;
  // code-server keeps only the port.
  if (!rerouted.includes(pathname)) throw new Error(`This window cannot open a page at ${origin}. Set a key instead.`);
  const address = rerouted + (rerouted.includes('?') ? search.replace('?', '&') : search);
  return vscode.env.openExternal(address as unknown as vscode.Uri);
}

async function outside(uri: vscode.Uri): Promise<string> {
  return (await vscode.env.asExternalUri(uri)).toString(true);
}
