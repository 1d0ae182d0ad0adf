/** The data of a card of kind `command`. */
export interface CommandCardData {
  command: string;
  /** Its folder's path in the workspace. */
  cwd: string;
  /** Why the agent wants it. */
  reason?: string;
  /** `network` is in the sandbox, with the network open. */
  sandbox: 'on' | 'network' | 'off';
  /** When it began, in milliseconds since 1970. */
  startedAt?: number;
  /** The end of what it has printed. */
  output?: string;
  /** Absent unless it ended by itself. */
  exitCode?: number;
  endedBy?: 'deadline' | 'stop' | 'signal';
  /** What the sandbox seems to have kept it from. */
  blocked?: string;
}
