/** The data of a card of kind `command`. */
export interface CommandCardData {
  command: string;
  /** Its folder's path in the workspace. */
  cwd: string;
  /** Why the agent wants it. */
  reason?: string;
  /** `network` is in the sandbox, with the network open. */
  sandbox: 'on' | 'network' | 'off';
  /** Why `sandbox` is off. */
  whyUnsandboxed?: string;
  /** A Git command that Outrigger runs so that it can only read. */
  onlyReads?: boolean;
  /** The user changed the command. */
  isEdited?: boolean;
  /** Present if a rule could allow it from now on: the exact string, or else these prefixes, if there are any. */
  rulePrefixes?: string[];
  /** More to know before approving, such as the scripts that an install would run. */
  detail?: string;
  timeoutSeconds?: number;
  /** When it began, in milliseconds since 1970. */
  startedAt?: number;
  /** The end of what it has printed. */
  output?: string;
  /** Absent unless it ended by itself. */
  exitCode?: number;
  endedBy?: 'deadline' | 'stop' | 'signal';
  /** What the sandbox seems to have kept it from. */
  blocked?: string;
  /** About what it left behind, such as a new protected file. */
  warning?: string;
}
