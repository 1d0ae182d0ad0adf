import * as vscode from 'vscode';
import { ChatPage, type PageSetup } from './chat-page';

const SECONDARY_VIEW = 'outrigger.chat';
const FALLBACK_VIEW = 'outrigger.chatFallback';
/** The workbench registers this only where it accepted our container in the Secondary Side Bar. */
const SECONDARY_CONTAINER_COMMAND = 'workbench.view.extension.outrigger';

export class SideBarPage extends ChatPage implements vscode.WebviewViewProvider {
  private readonly viewId = placeView();
  private badge = 0;
  private view?: vscode.WebviewView;

  constructor(
    setup: PageSetup,
    private readonly changed: () => void,
  ) {
    super(setup);
  }

  get isVisible(): boolean {
    return this.view?.visible ?? false;
  }

  register(): vscode.Disposable[] {
    const options = { webviewOptions: { retainContextWhenHidden: true } };
    return [SECONDARY_VIEW, FALLBACK_VIEW].map((id) => vscode.window.registerWebviewViewProvider(id, this, options));
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    view.onDidChangeVisibility(this.changed);
    this.changed();
    view.onDidDispose(() => {
      if (this.view !== view) return;
      this.view = undefined;
      this.unload();
    });
    this.load(view.webview);
    this.setBadge(this.badge);
  }

  /** The header keeps the product's name: it has little room, and the transcript shows the subject. */
  setTitle(): void {}

  setBadge(value: number): void {
    this.badge = value;
    const tooltip = value === 1 ? '1 chat needs attention' : `${value} chats need attention`;
    // VS Code hides a badge of 0, but leaves the last one up when it is set to undefined.
    if (this.view) this.view.badge = { value, tooltip: value > 0 ? tooltip : '' };
  }

  protected async bringForward(): Promise<void> {
    await vscode.commands.executeCommand(`${await this.viewId}.focus`);
  }
}

/** Shows the view in the Activity Bar instead, on a host that has no Secondary Side Bar for extensions. */
async function placeView(): Promise<string> {
  const commands = await vscode.commands.getCommands(true);
  if (commands.includes(SECONDARY_CONTAINER_COMMAND)) return SECONDARY_VIEW;
  await vscode.commands.executeCommand('setContext', 'outrigger.noSecondarySideBar', true);
  return FALLBACK_VIEW;
}
