import type { ConnectionForm } from '../../../shared/contract/models';
import type { Browser } from '../../core/sign-in-browser';
import type { Credentials } from '../../providers/credential';
import type { Connection } from '../../providers/provider';

export interface AccountParts {
  keys: Credentials;
  /** Both give a server without its key. */
  serverOfChat(chatId: string): Promise<Connection>;
  serverOfForm(form: ConnectionForm): Connection;
  loadBrowser(): Promise<Browser>;
}
