import type { Workspace } from '../../../core/workspace/workspace';
import type { Launch } from '../launch';

export interface ConfineOptions {
  workspace: Workspace;
  /** The user has approved the network for this command. */
  network: boolean;
  /** This machine's loopback is to reach the ports that the command listens on. */
  isServer: boolean;
}

/** One command, ready to start in the sandbox. */
export interface Confined {
  launch: Launch;
  /** What the sandbox seems to have blocked, going by the output of a command that failed. */
  explain(output: string): string | undefined;
  /** Those that a server listens on, and that this machine's loopback now reaches. */
  ports(): Promise<number[]>;
  /** Those that a server listens on, but that lead to another program on this machine. */
  takenPorts(): number[];
  /** Names the protected paths that it has created, and disarms new repositories. */
  review(): Promise<string | undefined>;
  /** Call it when the command has ended, or will not start. */
  dispose(): Promise<void>;
}

export interface Sandbox {
  /** Call it just before the start: what to hide is decided now. Rejects, with the cause, rather than protect less. */
  confine(launch: Launch, options: ConfineOptions): Promise<Confined>;
}

/** Why there is no sandbox, and how to get one. */
export interface NoSandbox {
  missing: string;
}
