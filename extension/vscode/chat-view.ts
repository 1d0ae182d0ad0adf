import * as vscode from 'vscode';
import type { Handlers, Notify } from '../../shared/contract';
import type { HostMessage } from '../../shared/rpc/messages';
import { answerRequest } from '../../shared/rpc/server';
import type { View } from '../core/feature';
import { isObject } from '../core/json';
import { pageHtml } from './page';

const SECONDARY_VIEW = 'outrigger.chat';
const FALLBACK_VIEW = 'outrigger.chatFallback';
/** The workbench registers this only where it accepted our container in the Secondary Side Bar. */
const SECONDARY_CONTAINER_COMMAND = 'workbench.view.extension.outrigger';

/** The chat's webview: its place in the workbench, and its end of the RPC channel. */
export class ChatView implements View, vscode.WebviewViewProvider {
  private readonly assets: vscode.Uri;
  private readonly viewId = placeView();
  private view?: vscode.WebviewView;
  private isReady = false;
  /** Requests of the user that wait for the page to load. */
  private readonly whenReady: (() => void)[] = [];

  constructor(
    extensionUri: vscode.Uri,
    private readonly handlers: Handlers,
  ) {
    this.assets = vscode.Uri.joinPath(extensionUri, 'dist', 'ui');
  }

  register(): vscode.Disposable[] {
    const options = { webviewOptions: { retainContextWhenHidden: true } };
    return [SECONDARY_VIEW, FALLBACK_VIEW].map((id) => vscode.window.registerWebviewViewProvider(id, this, options));
  }

  readonly notify: Notify = (name, data) => this.post({ type: 'notification', name, data });

  focusComposer(): Promise<void> {
    return this.reveal(() => this.notify('view/focus-composer', {}));
  }

  openDialog(name: string): Promise<void> {
    return this.reveal(() => this.notify('view/open-dialog', { name }));
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    this.isReady = false;
    view.onDidDispose(() => {
      if (this.view === view) this.view = undefined;
    });
    view.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [this.assets] };
    view.webview.onDidReceiveMessage((message: unknown) => this.receive(message));
    view.webview.html = pageHtml(view.webview, this.assets);
  }

  private async receive(message: unknown): Promise<void> {
    const answer = await answerRequest(this.handlers, message);
    if (answer) this.post(answer);
    if (!isObject(message) || message.method !== 'view/ready') return;
    this.isReady = true;
    for (const act of this.whenReady.splice(0)) act();
  }

  private post(message: HostMessage): void {
    void this.view?.webview.postMessage(message);
  }

  private async reveal(act: () => void): Promise<void> {
    await vscode.commands.executeCommand(`${await this.viewId}.focus`);
    if (this.view && this.isReady) act();
    else this.whenReady.push(act);
  }
}

/** Shows the view in the Activity Bar instead, on a host that has no Secondary Side Bar for extensions. */
async function placeView(): Promise<string> {
  const commands = await vscode.commands.getCommands(true);
  if (commands.includes(SECONDARY_CONTAINER_COMMAND)) return SECONDARY_VIEW;
  await vscode.commands.executeCommand('setContext', 'outrigger.noSecondarySideBar', true);
  return FALLBACK_VIEW;
}
