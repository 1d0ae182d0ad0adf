import type * as vscode from 'vscode';
import { oneLine } from '../core/text';
import { ChatPage, type PageSetup } from './chat-page';

const TAB_TITLE_LENGTH = 32;

/** A chat in an editor tab. */
export class TabPage extends ChatPage {
  constructor(
    setup: PageSetup,
    private readonly panel: vscode.WebviewPanel,
    readonly firstChatId: string,
  ) {
    super(setup);
    panel.onDidDispose(() => this.unload());
    this.load(panel.webview);
  }

  get isVisible(): boolean {
    return this.panel.visible;
  }

  setTitle(title: string): void {
    if (this.isLoaded) this.panel.title = oneLine(title, TAB_TITLE_LENGTH) || 'New chat';
  }

  protected async bringForward(): Promise<void> {
    this.panel.reveal();
  }
}
