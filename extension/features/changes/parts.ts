import type { Chats } from '../../core/chat/chats';
import type { Edits } from '../../core/edits/edits';
import type { Ledgers } from './ledgers';

export interface Parts {
  edits: Edits;
  chats: Chats;
  ledgers: Ledgers;
}

/** What the editor knows of changes that no record holds, as URIs. */
export interface OtherChanges {
  unsaved(): string[];
  /** The latest that a watcher has reported, newest first. */
  watched(): string[];
}
