const SLICE_MS = 15;

/** Keeps long work from holding the extension host: `if (pace.isDue()) await pace.rest()`. */
export class Pace {
  private restedAt = performance.now();

  constructor(
    private readonly signal: AbortSignal,
    private readonly sliceMs: number = SLICE_MS,
  ) {}

  isDue(): boolean {
    return this.signal.aborted || performance.now() - this.restedAt > this.sliceMs;
  }

  /** Lets other tasks run, and rejects once the signal has aborted. */
  async rest(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    this.signal.throwIfAborted();
    this.restedAt = performance.now();
  }
}
