const SLICE_MS = 15;

/** Keeps long work from holding the extension host: `if (pace.isDue()) await pace.rest()`. */
export class Pace {
  private restedAt = performance.now();
  private resting?: Promise<void>;

  constructor(
    private readonly signal: AbortSignal,
    private readonly sliceMs: number = SLICE_MS,
  ) {}

  isDue(): boolean {
    return this.signal.aborted || performance.now() - this.restedAt > this.sliceMs;
  }

  /** Lets other tasks run, and rejects once the signal has aborted. Jobs that share it also share the next slice. */
  async rest(): Promise<void> {
    await (this.resting ??= new Promise((resolve) => setTimeout(resolve)).then(() => {
      this.resting = undefined;
      this.restedAt = performance.now();
    }));
    this.signal.throwIfAborted();
  }
}
