import type { Activity } from '../../../shared/chats';
import type { NewEvent } from '../../../shared/events';
import type { Notice } from '../../../shared/notices';
import type { ContextSource } from '../context-source';
import type { ChatLog } from '../log/chat-log';
import type { Model } from '../model';
import type { Tool } from '../tool';
import type { Conversation } from './conversation';

/** What the window offers the agent. It is asked again at every step, since settings and trust can change. */
export interface Capabilities {
  /** None in an untrusted workspace, or without a folder. */
  tools: Tool[];
  contextSources: ContextSource[];
  userInstructions: string;
  /** 0 is unlimited. */
  maxSteps: number;
}

export interface Decision {
  allowed: boolean;
  reason?: string;
}

/** Everything that one run of the loop works with. */
export interface Turn {
  model: Model;
  conversation: Conversation;
  log: Pick<ChatLog, 'state' | 'blobs' | 'flush'>;
  /** Aborts on Stop. */
  signal: AbortSignal;
  capabilities(): Capabilities;
  /** Appends to the log, which updates the conversation and the transcript. */
  record(event: NewEvent): void;
  /** Adds a notice row. A turn shows the same notice once. */
  notify(notice: Notice): void;
  setActivity(activity: Activity): void;
  /** Waits for the user's answer on the call in `row`. */
  ask(row: number, title: string): Promise<Decision>;
  /** Records the messages that the user has sent to steer this turn. */
  admitSteering(): void;
  /** Waits, and rejects on Stop. */
  wait(milliseconds: number): Promise<void>;
}
