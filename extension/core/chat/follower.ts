import type { ChatEvent } from '../../../shared/events';

/** Hears every chat's events in their order, just after each is recorded. No turn waits for it or learns of its faults. */
export interface Follower {
  event(chatId: string, event: ChatEvent): void | Promise<void>;
  /** The window is closing, so what is held back should leave now. */
  flush(): Promise<void>;
  /** Its settings have changed, and it will hear no more. */
  dispose(): void;
}
