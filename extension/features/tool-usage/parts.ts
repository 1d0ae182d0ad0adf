import type { Chats } from '../../core/chat/chats';
import type { Storage } from '../../core/log/storage';
import type { Views } from '../../core/views';

export interface ToolUsageParts {
  chats: Chats;
  storage: Storage;
  views: Views;
  wantsTips(): boolean;
  /** The stored keys and tokens, which are hidden whatever their form. */
  secrets(): Promise<string[]>;
  showText(name: string, text: string): Promise<void>;
}
