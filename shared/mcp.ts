import type { PermissionsProblem } from './contract/permissions';

export type LinkState = 'connecting' | 'ready' | 'failed' | 'needs-sign-in' | 'needs-token' | 'needs-input';

/** Only with a `LinkState` is a server ever contacted. */
export type McpServerState = LinkState | 'needs-consent' | 'refused' | 'disabled' | 'unusable';

export interface McpServerInfo {
  id: string;
  name: string;
  /** The path of the workspace's file that defines it. Absent for the user's settings. */
  file?: string;
  state: McpServerState;
  /** For a file's server, all that consent covers. */
  facts: Record<string, string | undefined>;
  /** Absent where no consent is needed, or none can be given. */
  digest?: string;
  problem?: string;
  /** It is connected, but refused a request that a new sign-in would allow. */
  needsMoreScope?: boolean;
  /** What it calls itself, and the transport in use. */
  identity?: string;
  counts?: { tools: number; resources: number; prompts: number };
  /** The end of its stderr. */
  log?: string;
  /** What is stored for it among the secrets. */
  keeps?: 'credentials' | 'inputs';
}

export interface McpInventory {
  servers: McpServerInfo[];
  /** Settings and files that could not be used at all. */
  problems: string[];
  /** Why no consent counts. */
  consentProblem?: PermissionsProblem;
}

/** The data of a card of kind `mcp`. */
export interface McpCardData {
  server: string;
  endpoint: string;
  /** By name. Long ones are cut. */
  arguments: [string, string][];
  isCut?: boolean;
  /** Only while it runs. */
  progress?: string;
  /** The blobs of the images that it returned and no model takes. The row draws the others. */
  images?: string[];
}
