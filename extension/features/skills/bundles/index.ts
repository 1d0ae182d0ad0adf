import type { ListBundles } from '../../../core/bundles';
import type { Chats } from '../../../core/chat/chats';
import type { Feature } from '../../../core/feature';
import type { Storage } from '../../../core/log/storage';
import type { Views } from '../../../core/views';

export interface Parts {
  /** Shared by all workspaces. */
  storage: Storage;
  chats: Chats;
  views: Views;
  apiUrl(): string;
  /** After an install, an update or a removal. */
  onChange(): void;
}

export function bundlesFeature(_parts: Parts): Feature & { list: ListBundles } {
  return { list: async () => ({ bundles: [] }) };
}
