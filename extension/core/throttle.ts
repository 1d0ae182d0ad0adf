/** Runs an action no more often than its callers allow, and never drops the last request. */
export class Throttle {
  private ranAt = performance.now();
  private dueAt = Infinity;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly action: () => void) {}

  /** Runs it in a later task, once `gap` milliseconds have passed since it last ran. */
  request(gap: number): void {
    const dueAt = this.ranAt + gap;
    if (this.timer && dueAt >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = dueAt;
    this.timer = setTimeout(() => this.run(), Math.max(dueAt - performance.now(), 0));
  }

  /** Runs it now, in place of any request that waits. */
  run(): void {
    this.restart();
    this.action();
  }

  /** For a caller that has just done the action's work itself. */
  restart(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.ranAt = performance.now();
  }
}
