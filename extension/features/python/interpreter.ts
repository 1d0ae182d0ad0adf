export interface StagedFile {
  /** Below `/inputs`, with forward slashes. */
  path: string;
  bytes: Uint8Array;
}

export interface RunRequest {
  /** `path` is one of `files`, and runs as a script with variables of its own. */
  program: { code: string } | { path: string };
  /** Code keeps its variables for the next run of the same owner, such as a chat. */
  owner: string;
  files: StagedFile[];
  timeoutSeconds?: number;
}

/** What `emit` was given, as JSON values. */
export interface Emitted {
  name?: string;
  value: unknown;
}

export interface Artifact {
  id: string;
  /** One file name, without a folder. */
  name: string;
  mediaType: string;
  size: number;
}

export type RunEvent =
  /** Behind another operation, or for Pyodide to load. Neither counts toward the time limit. */
  | { type: 'waiting'; for: 'turn' | 'start' }
  | { type: 'started' }
  | { type: 'stdout' | 'stderr'; text: string }
  | ({ type: 'emit' } & Emitted)
  | ({ type: 'artifact' } & Artifact);

export interface RunResult {
  /** After any but `ok` and `error` the worker is gone, and with it all variables, files, packages and artifacts. */
  status: 'ok' | 'error' | 'timeout' | 'cancelled' | 'output-limit' | 'crashed';
  stdout: string;
  stderr: string;
  /** The `repr` of the code's last expression, unless that is `None`. */
  value?: string;
  /** With any status but `ok`. Only an exception has a traceback, which holds no frame of ours. */
  error?: { message: string; traceback?: string };
  emitted: Emitted[];
  artifacts: Artifact[];
  durationMs: number;
}

export interface Wheel {
  /** Normalized. */
  name: string;
  version: string;
  fileName: string;
  source: 'pyodide' | 'index';
  bytes: Uint8Array;
}

export type InstalledPackage = Pick<Wheel, 'name' | 'version' | 'source'>;

export interface Environment {
  pyodideVersion: string;
  pythonVersion: string;
  isRunning: boolean;
  /** How many workers have been started. */
  generation: number;
  packages: InstalledPackage[];
  artifacts: Artifact[];
}

/** One window's Python. Operations take turns, and the worker starts with the first that needs it. */
export interface Interpreter {
  /** Starts nothing. */
  environment(): Environment;
  /** Throws for a request past a limit, when Pyodide cannot start, and when the signal aborts before the code has started. */
  run(request: RunRequest, options?: { signal?: AbortSignal; onEvent?(event: RunEvent): void }): Promise<RunResult>;
  /**
   * All or nothing. `getWheels` is asked in this operation's turn, so what is installed cannot change meanwhile. Throws
   * with the reason, such as the dependencies that are missing.
   */
  install(
    getWheels: (installed: InstalledPackage[], stopped: AbortSignal) => Promise<Wheel[]>,
    signal?: AbortSignal,
  ): Promise<InstalledPackage[]>;
  /** Throws once it is no longer held. */
  readArtifact(id: string): Artifact & { bytes: Uint8Array };
  /** Ends the worker at once, and whatever it is running. */
  reset(): void;
}
