import type { Octokit } from '@octokit/core';
import type { Storage } from '../../core/log/storage';
import type { Workspace, WorkspaceFolder } from '../../core/workspace/workspace';

export interface Repository {
  owner: string;
  repo: string;
}

/** A folder of the workspace that is a repository on the configured GitHub. */
export interface Checkout extends Repository {
  folder: WorkspaceFolder;
  /** `virtual` has no clone behind it. `clone` is known by its Git remote. */
  kind: 'virtual' | 'clone';
  /** Where the folder lies in the repository: empty, or a path that ends with a slash. */
  prefix: string;
  /** A virtual workspace that names none is on the default branch. */
  at?: { branch: string } | { tag: string } | { commit: string } | { pullRequest: number };
}

export interface Connection {
  /** Rejects with a `GitHubError` that names the cause, and repeats no write. Requests end with the signal. */
  request: Octokit['request'];
  isSignedIn: boolean;
  /** Of the API, for messages. */
  host: string;
  /** The origin of the pages that belong to this API. */
  webOrigin: string;
}

/** What the GitHub tools are built from. */
export interface GitHubParts {
  workspace: Workspace;
  storage: Storage;
  /** A read goes without a sign-in where there is none. A write asks for one, and rejects when the user declines. */
  connect(need: 'read' | 'write', signal: AbortSignal): Promise<Connection>;
  /** Contacts nothing. */
  checkouts(signal: AbortSignal): Promise<Checkout[]>;
}
