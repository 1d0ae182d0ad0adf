import * as vscode from 'vscode';
import * as z from 'zod';
import type { Handlers, Notify } from '../../shared/contract';
import { chatId } from '../../shared/contract/chat';
import type { View, Views } from '../core/views';
import type { PageSetup } from './chat-page';
import { SideBarPage } from './side-bar-page';
import { TabPage } from './tab-page';

const TAB_TYPE = 'outrigger.chatEditor';

/** What a tab's page leaves with VS Code. */
const tabState = z.object({ chatId });

/** The side bar's chat, and those in editor tabs. */
export class ChatViews implements Views {
  readonly sideBar: SideBarPage;
  private readonly setup: PageSetup;
  private readonly tabs = new Set<TabPage>();
  private focused?: View;
  private readonly changes = new vscode.EventEmitter<void>();

  constructor(extensionUri: vscode.Uri, handlers: Handlers<View>) {
    this.setup = { assets: vscode.Uri.joinPath(extensionUri, 'dist', 'ui'), handlers };
    this.sideBar = new SideBarPage(this.setup, () => this.changes.fire());
  }

  readonly broadcast: Notify = (name, data) => this.all().forEach((view) => view.notify(name, data));

  register(): vscode.Disposable[] {
    const restorer = vscode.window.registerWebviewPanelSerializer(TAB_TYPE, {
      deserializeWebviewPanel: async (panel, state) =>
        void this.adopt(panel, tabState.safeParse(state).data?.chatId ?? crypto.randomUUID()),
    });
    return [...this.sideBar.register(), restorer, this.changes];
  }

  all(): View[] {
    return [this.sideBar, ...this.tabs];
  }

  active(): View {
    return this.all().find((view) => view === this.focused && view.isVisible) ?? this.sideBar;
  }

  noteFocus(view: View): void {
    this.focused = view;
  }

  openTab(id: string): View {
    const options = { retainContextWhenHidden: true };
    return this.adopt(vscode.window.createWebviewPanel(TAB_TYPE, 'Chat', vscode.ViewColumn.Active, options), id);
  }

  setBadge(count: number): void {
    this.sideBar.setBadge(count);
  }

  onChange(listener: () => void): void {
    this.changes.event(listener);
  }

  private adopt(panel: vscode.WebviewPanel, id: string): TabPage {
    const tab = new TabPage(this.setup, panel, id);
    this.tabs.add(tab);
    if (panel.active) this.noteFocus(tab);
    panel.onDidChangeViewState(() => {
      if (panel.active) this.noteFocus(tab);
      this.changes.fire();
    });
    panel.onDidDispose(() => {
      this.tabs.delete(tab);
      this.changes.fire();
    });
    return tab;
  }
}
