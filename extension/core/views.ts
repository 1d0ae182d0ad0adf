import type { Notifications, Notify } from '../../shared/contract';

/** One webview: the side bar's, or an editor tab's. */
export interface View {
  readonly isVisible: boolean;
  /** The chat that a tab was opened or restored with. Undefined for the side bar. */
  readonly firstChatId?: string;
  notify: Notify;
  /** For commands that the user runs: brings the view forward, and notifies it once its page is ready. */
  reveal<Name extends keyof Notifications>(name: Name, data: Notifications[Name]): Promise<void>;
  /** Shows the view if it has no page yet. Resolves once that is ready, with a signal that aborts when it is lost. */
  page(): Promise<AbortSignal>;
  /** Gives the view a new page, unless this one has been given a command or a model to run. */
  reload(): boolean;
  setTitle(title: string): void;
}

export interface Views {
  readonly sideBar: View;
  /** The side bar's, and each open tab's. */
  all(): View[];
  /** The one that a command is meant for: the visible view that last had the focus, or else the side bar's. */
  active(): View;
  noteFocus(view: View): void;
  openTab(chatId: string): View;
  /** Shows on the side bar's view how many chats need the user. */
  setBadge(count: number): void;
  /** Calls back when a view is shown, hidden or closed. */
  onChange(listener: () => void): void;
}
