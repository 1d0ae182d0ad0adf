import type { WorkspaceFolder } from './workspace/workspace';

export interface RecentCommand {
  command: string;
  /** Such as "exit code 1". */
  state: string;
  /** Its end, as it could be read on a screen. */
  output: string;
}

export interface GitStatus {
  /** With its upstream, as Git words it. */
  branch: string;
  /** `state` is the two letters of Git's short format. Hidden files are not among them. */
  changes: { state: string; path: string }[];
}

/** What only a host with a machine behind it can tell. */
export interface MachineFacts {
  /** The agent's commands in a chat, newest first. */
  recentCommands?(chatId: string): Promise<RecentCommand[]>;
  /** Runs no program of the repository's. */
  gitStatus?(folder: WorkspaceFolder): Promise<GitStatus>;
}
