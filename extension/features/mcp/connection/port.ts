import type {
  CallToolResult,
  ElicitRequest,
  ElicitResult,
  GetPromptResult,
  Progress,
  Prompt,
  ReadResourceResult,
  Resource,
  Tool,
} from '@modelcontextprotocol/sdk/types.js';

export interface HttpAddress {
  /** `http` falls back to `sse` when the server refuses it. */
  transport: 'http' | 'sse';
  url: string;
  headers: Record<string, string>;
  /** A header whose value is a stored token, after `scheme` and a space if there is one. */
  secretHeader?: { name: string; scheme: string };
  /** For an authorization server that registers no clients itself. */
  oauth?: { clientId?: string; scope?: string; grant?: 'authorization_code' | 'client_credentials' };
}

export interface StdioAddress {
  transport: 'stdio';
  command: string;
  args: string[];
  /** Merged over the defaults. */
  env: Record<string, string>;
  cwd?: string;
}

export type Address = HttpAddress | StdioAddress;

/**
 * The server wants a credential that only the user can give. Any request of a connection may throw it too, and the next
 * interactive `connect` then asks for what was missing.
 */
export class NeedsCredential extends Error {
  constructor(
    message: string,
    readonly kind: 'sign-in' | 'token',
    /** The credential is good for other requests. */
    readonly needsMoreScope: boolean = false,
  ) {
    super(message);
  }
}

export interface CallOptions {
  signal: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Without it, a question of the server's is declined. */
  onElicit?(request: ElicitRequest['params'], signal: AbortSignal): Promise<ElicitResult>;
}

/** One server, initialised. Lists are whole and without duplicates, and empty where the server has no such thing. */
export interface Connection {
  server: { name: string; version: string; transport: Address['transport'] };
  listTools(signal: AbortSignal): Promise<Tool[]>;
  listResources(signal: AbortSignal): Promise<Resource[]>;
  listPrompts(signal: AbortSignal): Promise<Prompt[]>;
  callTool(name: string, input: Record<string, unknown>, options: CallOptions): Promise<CallToolResult>;
  readResource(uri: string, signal: AbortSignal): Promise<ReadResourceResult>;
  getPrompt(name: string, input: Record<string, string>, signal: AbortSignal): Promise<GetPromptResult>;
  /** An error from the server is an answer too. */
  ping(signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

export interface ConnectOptions {
  signal: AbortSignal;
  /** Only then may it open a browser or ask for a token. Otherwise it throws `NeedsCredential`. */
  isInteractive: boolean;
  /** To hide in errors, beside those that the connection finds itself. */
  secrets?: string[];
  onListChanged(list: 'tools' | 'resources' | 'prompts'): void;
  /** What a process writes to stderr. */
  onLog(text: string): void;
  /** It ended without `close`. */
  onLost(cause: string): void;
}

export interface Connector {
  /** Rejects with a message for the user that holds no secret. */
  connect(address: Address, options: ConnectOptions): Promise<Connection>;
  /** Removes the stored token and sign-in. */
  forgetCredentials(address: HttpAddress): Promise<void>;
}
