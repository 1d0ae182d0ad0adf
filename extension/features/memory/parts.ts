import type { Chats } from '../../core/chat/chats';
import type { Storage } from '../../core/log/storage';

interface MemorySettings {
  isOn: boolean;
  /** The user has agreed that excerpts of other chats go to this chat's model. */
  coversAllChats: boolean;
  maxCharacters: number;
  maxResults: number;
}

export interface MemoryParts {
  chats: Chats;
  storage: Storage;
  settings(): MemorySettings;
  /** How long a turn may wait for the index. */
  patienceMs?: number;
}
