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
  /** A clone's HEAD, or the commit that a virtual workspace shows, where its provider tells. Its branch may have moved on. */
  shownCommit?: string;
}

/** The GitHub that the user has configured. */
export interface Server {
  /** Without a slash at its end. */
  apiUrl: string;
  /** Of the API, for messages. */
  host: string;
  /** The origin of the pages that belong to this API. */
  webOrigin: string;
  /** `loopback` stands in for github.com, but is never given its sign-in. */
  kind: 'public' | 'enterprise' | 'loopback';
}

export interface Connection extends Server {
  /** Rejects with a `GitHubError` that names the cause, and repeats no write. Requests end with the signal. */
  request: Octokit['request'];
  /**
   * The bytes at an address of the API, such as `request.endpoint(…).url`, as far as `mostBytes`. It follows a redirect to
   * another host, without the token, and never tells where that led.
   */
  download(url: string, mostBytes: number, accept?: string): Promise<{ bytes: Uint8Array; isTruncated: boolean }>;
  isSignedIn: boolean;
}

/** What the GitHub tools are built from. */
export interface GitHubParts {
  workspace: Workspace;
  storage: Storage;
  /** Contacts nothing. Throws when the setting is invalid. */
  server(): Server;
  /** A read goes without a sign-in where there is none. A write asks for one, and rejects when the user declines. */
  connect(need: 'read' | 'write', signal: AbortSignal): Promise<Connection>;
  /** Contacts nothing. */
  checkouts(signal: AbortSignal): Promise<Checkout[]>;
}
