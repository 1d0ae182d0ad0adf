import type { RemoteHostList } from '../../../shared/contract/remote';
import type { Secrets } from '../../core/stored-secrets';
import type { Connection } from '../../providers/provider';

interface Question {
  title: string;
  detail: string;
  signal: AbortSignal;
}

/** Both are put outside the webview. */
export interface Questions {
  confirmHostKey(question: Question): PromiseLike<boolean>;
  /** Undefined when it is dismissed. */
  askSecret(question: Question): PromiseLike<string | undefined>;
}

/** State that all of the user's windows share. */
export interface Memory {
  get(name: string): unknown;
  update(name: string, value: unknown): PromiseLike<void>;
}

/** What the remote hosts need of the editor. */
export interface RemoteEditor extends Questions {
  secrets: Secrets;
  memory: Memory;
  /** Where the SSH agent listens. */
  agentPath: string | undefined;
  /** As the user wrote it, so of any shape. */
  readSetting(): unknown;
  writeSetting(entries: unknown[]): PromiseLike<void>;
  setTunnelled(servers: Connection[]): void;
  /** Makes every open picker ask all servers again, so it is not for each reading of a GPU. */
  onModelsChanged(): void;
  onListChanged(list: RemoteHostList): void;
  /** A connection has ended without the user's asking. */
  onDrop(id: string, message: string): void;
}
