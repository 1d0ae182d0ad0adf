import type { Prompt, Resource } from '@modelcontextprotocol/sdk/types.js';
import type { Connection } from '../connection/port';

/** A server that is connected now, with what it last listed. */
export interface ReadyServer {
  name: string;
  resources: Resource[];
  prompts: Prompt[];
  connection: Pick<Connection, 'readResource' | 'getPrompt'>;
}
