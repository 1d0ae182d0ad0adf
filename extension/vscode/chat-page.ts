import type * as vscode from 'vscode';
import type { Handlers, Notifications, Notify } from '../../shared/contract';
import type * as Server from '../../shared/rpc/server';
import { isObject } from '../core/json';
import type { View } from '../core/views';
import { setting } from './settings';

/** What all chat pages share. */
export interface PageSetup {
  assets: vscode.Uri;
  handlers: Handlers<View>;
}

/** The contract's schemas load with the first message. All wait for the one promise, which keeps their order. */
let server: Promise<typeof Server> | undefined;

/** A chat's page and its end of the RPC channel, wherever in the workbench it stands. */
export abstract class ChatPage implements View {
  private webview?: vscode.Webview;
  /** Set from when a page is ready until it is lost. */
  private life?: AbortController;
  /** The page has been given something that a new one would not get. */
  private hasWork = false;
  /** Requests of the user that wait for the page to load. */
  private readonly whenReady: ((life: AbortSignal) => void)[] = [];

  constructor(private readonly setup: PageSetup) {}

  abstract readonly isVisible: boolean;
  abstract setTitle(title: string): void;
  protected abstract bringForward(): Promise<void>;

  readonly notify: Notify = (name, data) => void this.webview?.postMessage({ type: 'notification', name, data });

  async reveal<Name extends keyof Notifications>(name: Name, data: Notifications[Name]): Promise<void> {
    await this.bringForward();
    const deliver = () => {
      this.hasWork ||= name !== 'view/focus-composer';
      this.notify(name, data);
    };
    if (this.life) deliver();
    else this.whenReady.push(deliver);
  }

  async page(): Promise<AbortSignal> {
    if (!this.webview) await this.bringForward();
    const life = this.life?.signal ?? (await new Promise<AbortSignal>((resolve) => this.whenReady.push(resolve)));
    this.hasWork = true;
    return life;
  }

  reload(): boolean {
    if (!this.webview || this.hasWork) return false;
    this.endLife();
    this.showPage(this.webview);
    return true;
  }

  protected get isLoaded(): boolean {
    return this.webview !== undefined;
  }

  protected load(webview: vscode.Webview): void {
    this.unload();
    this.webview = webview;
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [this.setup.assets] };
    webview.onDidReceiveMessage((message: unknown) => this.receive(message));
    this.showPage(webview);
  }

  protected unload(): void {
    this.webview = undefined;
    this.endLife();
  }

  /** Each page has its own nonce, so VS Code never takes it for the one that it shows. */
  private showPage(webview: vscode.Webview): void {
    void import('./page').then(({ pageHtml }) => {
      if (this.webview === webview) webview.html = pageHtml(webview, this.setup.assets, setting('chat.sendKey'));
    });
  }

  private endLife(): void {
    this.life?.abort();
    this.life = undefined;
    this.hasWork = false;
  }

  private async receive(message: unknown): Promise<void> {
    const { answerRequest } = await (server ??= import('../../shared/rpc/server'));
    const answer = await answerRequest<View>(this.setup.handlers, message, this);
    if (answer) void this.webview?.postMessage(answer);
    if (!isObject(message) || message.method !== 'view/ready') return;
    // VS Code reloads a page without a word, as when its view is moved.
    this.endLife();
    this.life = new AbortController();
    for (const act of this.whenReady.splice(0)) act(this.life.signal);
  }
}
