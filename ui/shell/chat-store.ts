import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { Attachment } from '../../shared/attachments';
import type { ChatStatus, Environment } from '../../shared/chats';

export interface ChatState {
  /** The chat on screen. Undefined until the host has answered. */
  chat?: ChatStatus;
  /** When its running turn began, by this page's clock. */
  startedAt?: number;
  /** VS Code has put this view out of sight. */
  isHidden?: boolean;
  environment: Environment;
  /** A message that the composer sent and the host has not yet confirmed. The transcript shows it meanwhile. */
  outgoing?: { chatId: string; text: string; attachments: Attachment[] };
}

export const useChat: UseBoundStore<StoreApi<ChatState>> = create<ChatState>(() => ({
  environment: { sendKey: 'enter', slashCommands: [] },
}));

export function useShowsTokens(): boolean {
  return useChat(({ environment }) => environment.showTokenCounts === true);
}
