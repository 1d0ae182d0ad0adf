// The host leads a worker of the page through these calls, one at a time. The page reaches no server itself.

export type Device = 'webgpu' | 'wasm';

/** `downloads` keeps the files that the others run. */
export type WorkerKind = 'downloads' | 'litert' | `transformers-${Device}`;

export interface BrowserFacts {
  hasWebGpu: boolean;
  hasRelaxedSimd: boolean;
  hasJspi: boolean;
}

export interface ModelFile {
  name: string;
  size: number;
  /** Absent where the mirror gives none. Git's is the SHA-1 of a header and the bytes. */
  hash?: { kind: 'sha256' | 'git'; hex: string };
}

export interface Holdings {
  /** Set once all of a folder's files have arrived and been checked. */
  seal?: { isHashed: boolean };
  /** The bytes held of each file, counted from its start. */
  held: Record<string, number>;
}

export interface Prompt {
  messages: { role: 'system' | 'user' | 'assistant'; content: string }[];
  maxInputTokens: number;
  maxOutputTokens: number;
  /** Only where the user asks for it, since reasoning can use up a short reply. */
  thinks: boolean;
}

export interface Generated {
  /** With `too-long`, nothing was generated. */
  ending: 'complete' | 'output-limit' | 'too-long';
  inputTokens?: number;
  outputTokens?: number;
  cacheReadTokens?: number;
}

export interface DownloadCalls {
  probe(params: null): BrowserFacts;
  inspect(params: { folder: string }): Holdings;
  append(params: { folder: string; name: string; offset: number; bytes: Uint8Array<ArrayBuffer> }): void;
  /** Discards the files that are not as described, and returns their names. With none, the folder is sealed. */
  seal(params: { folder: string; files: ModelFile[] }): string[];
  discard(params: { folder: string }): void;
  /** The bytes held in each folder. */
  list(params: null): Record<string, number>;
}

export interface TransformersCalls {
  loadOnnx(params: { folder: string; dtype: string; device: Device }): void;
  generate(prompt: Prompt): Generated;
}

export interface LiteRtCalls {
  loadLiteRt(params: { folder: string; runtimeFolder: string; windowTokens: number }): void;
  generate(prompt: Prompt): Generated;
}

export interface WorkerCalls extends DownloadCalls, TransformersCalls, LiteRtCalls {}

export interface WorkerCall {
  method: keyof WorkerCalls;
  params: unknown;
}

/** What a worker says while it works. */
export type Update = { type: 'progress'; done: number; total: number } | { type: 'answer' | 'reasoning'; text: string };

/** A call ends with a result or a failure. */
export type Report = Update | { type: 'result'; value?: unknown } | { type: 'failure'; message: string };
