/** An address that the browser is sent back to. */
export interface Callback {
  url: string;
  /** The query of the first visit. */
  visited: Promise<URLSearchParams>;
  close(): void;
}

/** Visits to any other path than `path` are ignored. */
export type OpenCallback = (path: string) => Promise<Callback>;

export interface Browser {
  /** False when the user declines. */
  open(url: string): PromiseLike<boolean>;
  /** The ways back, best first. */
  callbacks: OpenCallback[];
}
