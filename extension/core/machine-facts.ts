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

/** The start of the URI by which a server's resource is attached. */
export const RESOURCE_URI: string = 'attachment:resource/';

export interface Resources {
  /** As last listed, without waiting for a server. `path` is the name that the user sees. */
  list(): { uri: string; path: string }[];
  read(uri: string): Promise<{ text: string } | { imageBase64: string }>;
}

/** What only the machine behind a host, or another program, can tell. */
export interface MachineFacts {
  /** The agent's commands in a chat, newest first. */
  recentCommands?(chatId: string): Promise<RecentCommand[]>;
  /** Runs no program of the repository's. */
  gitStatus?(folder: WorkspaceFolder): Promise<GitStatus>;
  resources?: Resources;
}
