import type { Chats } from '../../core/chat/chats';
import type { Edits } from '../../core/edits/edits';

export interface AgentHost {
  chats: Pick<Chats, 'get'>;
  edits: Edits;
  /** `outrigger.a2aAgents`, unchecked. */
  setting(): unknown;
  secrets: {
    get(key: string): PromiseLike<string | undefined>;
    store(key: string, value: string): PromiseLike<void>;
    delete(key: string): PromiseLike<void>;
  };
  /** Undefined when the user gives none. */
  askForToken(prompt: string, signal?: AbortSignal): Promise<string | undefined>;
  sleep(milliseconds: number, signal: AbortSignal): Promise<void>;
  log(line: string): void;
  /** A card has been read, or has failed. */
  onChanged(): void;
}
