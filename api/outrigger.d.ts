/**
 * Outrigger's API for other extensions, version 1. Copy this file into your project: it imports nothing.
 * Within a version, members and optional fields may be added, and nothing is removed or changes its meaning. Expect new
 * error codes, reasons and types of answer too.
 */

/** What `vscode.extensions.getExtension('outrigger.outrigger').activate()` gives. */
export interface OutriggerExports {
  /** `caller` is your `context.extension`. The user is asked at your first request for a model, and not here. */
  getApi(version: 1, caller: { readonly id: string }): Promise<OutriggerApi>;
}

/** Every method fails with an `OutriggerError`. */
export interface OutriggerApi {
  readonly version: 1;
  /** From 1, and higher with each addition. A request with a field that this revision lacks is refused. */
  readonly revision: number;
  listProfiles(options?: RequestOptions): Promise<Profile[]>;
  /** Nothing is sent until you iterate. Leaving the loop early cancels the request. */
  streamCompletion(request: CompletionRequest, options?: RequestOptions): AsyncIterable<CompletionEvent>;
  /** OpenAI's Decisions API: classifies or scores one input. */
  decide(request: DecisionsRequest, options?: RequestOptions): Promise<DecisionsResult>;
  /** Since revision 2. It needs no model access: each call is approved by your own `approve`. */
  readonly python: PythonApi;
}

export interface RequestOptions {
  signal?: AbortSignal;
}

/** A connection to a model server that the user has configured. */
export interface Profile {
  id: string;
  label: string;
  /** Today `openai-compatible`, `anthropic` or `ollama`. */
  provider: string;
  model: string;
  /** New chats start with it. No profile need be the default. */
  isDefault: boolean;
  /** Requests fail with `no-key` until the user stores one. */
  needsKey: boolean;
}

/** A figure is absent when it is not known. */
export interface Usage {
  inputTokens?: number;
  outputTokens?: number;
  /** In US dollars, as the server reported it or as the model's prices give it. */
  cost?: number;
}

export interface CompletionRequest {
  /** A profile's `id`. */
  profile: string;
  system?: string;
  /** The first and the last are the user's, and no two of the assistant's follow one another. */
  messages: { role: 'user' | 'assistant'; text: string }[];
}

/** Ignore a type that you do not know. */
export type CompletionEvent =
  /** The next piece of the answer. */
  | { type: 'text'; text: string }
  /** The last event. `text` is the whole answer, without any pieces that turned out to be the model's reasoning. */
  | { type: 'end'; text: string; reason: 'complete' | 'output-limit' | 'refusal'; usage: Usage };

export interface DecisionsRequest {
  /** The `id` of an `openai-compatible` profile whose model takes Decisions requests. */
  profile: string;
  /** A text, or input items in OpenAI's own format, which are sent as they are. */
  input: string | object[];
  /** From 1 to 400. */
  questions: Question[];
}

export type Question = { instructions: string; name?: string } & (
  | { type: 'predicate' }
  /** From 2 to 255 choices, each with a value of its own. */
  | { type: 'choice'; choices: { value: string | boolean; description?: string }[] }
  | { type: 'score'; levels: { label: string; description?: string }[] }
);

export interface DecisionsResult {
  model: string;
  /** One for each question, in their order. */
  answers: Answer[];
  usage: Usage;
}

export type Answer = { name: string | null } & (
  | { type: 'predicate'; probability: number }
  | {
      type: 'choice';
      choice: string | boolean;
      confidence: number;
      probabilities: { value: string | boolean; probability: number }[];
    }
  | {
      type: 'score';
      score: number;
      confidence: number;
      probabilities: { label: string; value: number; probability: number }[];
    }
  | { type: 'refusal' }
);

/** The window's one Python, which the agent and other extensions share. Your code has variables of its own. */
export interface PythonApi {
  /** Needs no approval, and starts nothing. */
  environment(): Promise<PythonEnvironment>;
  /** Once the code has started, any end is a result and not an error: see `status`. */
  runCode(request: RunCodeRequest, options?: PythonOptions): Promise<PythonRun>;
  runFile(request: RunFileRequest, options?: PythonOptions): Promise<PythonRun>;
  /** All or none. Gives all that are installed now. */
  installPackages(request: InstallRequest, options?: PythonOptions): Promise<{ packages: PythonPackage[] }>;
  /** All or none, as one change that the user can undo. */
  saveArtifacts(request: SaveRequest, options?: PythonOptions): Promise<{ saved: SavedArtifact[] }>;
  /** Ends whatever runs, and drops everyone's variables, files, packages and artifacts. */
  reset(options?: PythonOptions): Promise<void>;
}

export interface PythonOptions extends RequestOptions {
  /** Ask the user here. Without it, or unless it gives `true`, the call fails with `not-approved`. */
  approve?(request: ApprovalRequest): boolean | PromiseLike<boolean>;
  /** Hears a run as it goes. What it throws is ignored. */
  onEvent?(event: PythonEvent): void;
  /** A `vscode.CancellationToken`, which does what `signal` does. */
  cancellationToken?: {
    readonly isCancellationRequested: boolean;
    onCancellationRequested(listener: () => void): { dispose(): unknown };
  };
}

/** A copy: changing it changes nothing. Its texts are plain, and may hold anything that was in the request. */
export interface ApprovalRequest {
  operation: 'runCode' | 'runFile' | 'installPackages' | 'saveArtifacts' | 'reset';
  effect: { runsCode: boolean; downloads: boolean; workspaceRead: boolean; workspaceWrite: boolean; resets: boolean };
  /** Your request. */
  input: object;
  limits: PythonLimits;
  /** Such as "Run report.py". */
  title: string;
  /** One line for each thing that is read, downloaded or written. */
  details: string[];
  /** What the user should hear first, such as that a file may hold secrets. */
  cautions: string[];
  /** The code that will run. */
  code?: string;
}

export interface RunCodeRequest {
  code: string;
  /** Workspace paths or URIs, which are copied below `/inputs` for this run. */
  files?: string[];
  timeoutSeconds?: number;
}

export interface RunFileRequest extends Omit<RunCodeRequest, 'code'> {
  /** A workspace path or URI. With several folders, a path starts with its folder's name. */
  path: string;
}

export interface InstallRequest {
  /** Each as `name==version`, and every dependency among them. */
  packages: string[];
}

export interface SaveRequest {
  artifacts: { artifactId: string; workspacePath: string }[];
  /** Without it, a file that exists fails the call with `already-exists`. */
  overwrite?: boolean;
}

export interface SavedArtifact {
  path: string;
  uri: string;
  size: number;
  replaced: boolean;
}

/** Ignore a type that you do not know. */
export type PythonEvent =
  /** Behind another operation, or for Python to load. */
  | { type: 'waiting'; for: 'turn' | 'start' }
  | { type: 'started' }
  | { type: 'stdout' | 'stderr'; text: string }
  | { type: 'emit'; name?: string; value: unknown }
  | ({ type: 'artifact' } & PythonArtifact);

export interface PythonRun {
  /** After any but `ok` and `error`, all variables, files, packages and artifacts are gone. */
  status: 'ok' | 'error' | 'timeout' | 'cancelled' | 'output-limit' | 'crashed';
  stdout: string;
  stderr: string;
  /** The `repr` of the code's last expression, unless that is `None`. */
  value?: string;
  /** With any status but `ok`. */
  error?: { message: string; traceback?: string };
  /** What `browser_python.emit` was given, as JSON values. */
  emitted: { name?: string; value: unknown }[];
  artifacts: PythonArtifact[];
  durationMs: number;
  /** Whether what your last run left was still there. `new` for your first run. */
  earlierState: 'new' | 'kept' | 'lost';
}

export interface PythonArtifact {
  id: string;
  name: string;
  mediaType: string;
  size: number;
}

export interface PythonPackage {
  name: string;
  version: string;
  source: 'pyodide' | 'index';
}

export interface PythonEnvironment {
  pyodideVersion: string;
  pythonVersion: string;
  isRunning: boolean;
  /** How many times Python has been started in this window. */
  generation: number;
  packages: PythonPackage[];
  artifacts: PythonArtifact[];
  limits: PythonLimits;
  /** Some commonly wanted packages, each in the version that is built for Pyodide. */
  available: { name: string; version: string }[];
}

export interface PythonLimits {
  /** For a run that names no time. */
  timeoutSeconds: number;
  maxTimeoutSeconds: number;
  codeBytes: number;
  outputBytes: number;
  stagedFiles: number;
  stagedBytes: number;
  artifactsPerRun: number;
  artifactBytes: number;
  heldArtifactBytes: number;
  packagesPerInstall: number;
  installBytes: number;
}

/** Its message is fit to show to the user, and may be reworded. Its code stays. */
export interface OutriggerError extends Error {
  name: 'OutriggerError';
  code: ErrorCode;
  /** With `unavailable`: how long the server asked to wait. */
  retryAfterMs?: number;
}

export type ErrorCode =
  | 'unsupported-version'
  /** No extension with that id runs beside Outrigger. */
  | 'unknown-caller'
  | 'invalid-argument'
  /** The user has not allowed you, or has revoked it. */
  | 'access-denied'
  | 'unknown-profile'
  /** This profile's protocol has no such request. */
  | 'unsupported-profile'
  /** No key is stored, or the server refused it. */
  | 'no-key'
  /** The request does not fit the model's window. */
  | 'too-long'
  /** Overload or a connection fault. Outrigger does not try again, but you may. */
  | 'unavailable'
  /** Python: there was no `approve`, or it did not give `true`. Nothing was started. */
  | 'not-approved'
  /** Python: a file is in the way, and `overwrite` was not set. */
  | 'already-exists'
  | 'cancelled'
  | 'failed';
