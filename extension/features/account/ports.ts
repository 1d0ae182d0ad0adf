import type { ConnectionForm } from '../../../shared/contract/models';
import type { Credentials } from '../../providers/credential';
import type { Connection } from '../../providers/provider';

/** An address that the browser is sent back to. */
export interface Callback {
  url: string;
  /** The query of the first visit. */
  visited: Promise<URLSearchParams>;
  close(): void;
}

/** Visits to any other path than `path` are ignored. */
export type OpenCallback = (path: string) => Promise<Callback>;

export interface Browser {
  /** False when the user declines. */
  open(url: string): PromiseLike<boolean>;
  /** The ways back, best first. */
  callbacks: OpenCallback[];
}

export interface AccountParts {
  keys: Credentials;
  /** Both give a server without its key. */
  serverOfChat(chatId: string): Promise<Connection>;
  serverOfForm(form: ConnectionForm): Connection;
  loadBrowser(): Promise<Browser>;
}
