import type { Storage } from '../../core/log/storage';
import type { Workspace } from '../../core/workspace/workspace';
import type { Secrets } from '../../core/stored-secrets';
import type { Connector } from './connection/port';

/** A value that a definition asks the user for with `${input:id}`. */
export interface Input {
  id: string;
  description?: string;
  password?: boolean;
  default?: string;
  options?: string[];
}

/** What only a host that can start processes has. */
export interface Machine {
  environment: Record<string, string | undefined>;
  pathOf(uri: string): string;
  uriOf(path: string): string;
}

/** What the servers need from the editor. */
export interface McpHost {
  workspace: Workspace;
  storage: Storage;
  machine?: Machine;
  secrets: Secrets;
  /** The user's own `outrigger.mcpServers`, unchecked. */
  setting(): unknown;
  readOnlyTools(): string[];
  loadConnector(): Promise<Connector>;
  /** Undefined if the user cancels. */
  askInput(server: string, input: Input): Promise<string | undefined>;
  sleep(milliseconds: number, signal: AbortSignal): Promise<void>;
  /** Tells the user that these servers of the workspace wait for consent. */
  announce(names: string[]): void;
  /** After anything that the dialog shows has changed. */
  onChange(): void;
  /** After the ready servers, or their prompts, have changed. */
  onOffersChanged(): void;
}
