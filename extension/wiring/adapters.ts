import type * as vscode from 'vscode';
import type { Storage } from '../core/log/storage';
import type { OpenCallback } from '../core/sign-in-browser';
import type { Tool } from '../core/tool';
import type { Workspace } from '../core/workspace/workspace';
import type { OpenGit } from '../features/github/checkouts/clone';
import type { Processes } from '../features/mcp/host.vscode';
import type { StartWorker } from '../features/python/runtime/worker-port';
import type { Sieve } from '../features/workspace/sieve';

/** What differs between the two extension hosts. */
export interface Adapters {
  hostName: string;
  workspace: Workspace;
  /** Absent where there is no machine to read. */
  machineTools?: Tool[];
  /** Speeds up the search for text. */
  loadSieve?: () => Promise<Sieve | undefined>;
  /** Absent where nothing can listen for a browser. */
  listenOnLoopback?: OpenCallback;
  /** Absent where no MCP server can be started. */
  mcpProcesses?: Processes;
  /** Absent where no program can be run. */
  openGit?: OpenGit;
  loadPythonWorker(): Promise<StartWorker>;
  storageAt(root: vscode.Uri): Storage;
}
