import type { Chat } from './chat';

/** The chats that the views show. */
export interface ChatsOnScreen {
  /** The active view's. Undefined until that view has one, for asking loads nothing. */
  current(): Chat | undefined;
  /** Focuses a chat where it is, or else in the side bar. The chat that it replaces runs on and keeps its draft. */
  reveal(chatId: string): Promise<void>;
  /** Calls back when a view is shown, hidden, focused or closed, or gets another chat. */
  onChange(listener: () => void): void;
}
