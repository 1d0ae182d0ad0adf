import { overdueResult } from './prompts';

/** The time that a call has left. It stands still while the call waits for the user. */
export class Deadline {
  private readonly passed = new AbortController();
  private timer?: ReturnType<typeof setTimeout>;
  private isEnded = false;
  private endsAt = 0;

  constructor(private readonly milliseconds: number) {
    this.start(milliseconds);
  }

  get signal(): AbortSignal {
    return this.passed.signal;
  }

  async pauseFor<Value>(waiting: Promise<Value>): Promise<Value> {
    clearTimeout(this.timer);
    const left = this.endsAt - performance.now();
    return waiting.finally(() => this.start(left));
  }

  end(): void {
    this.isEnded = true;
    clearTimeout(this.timer);
  }

  private start(left: number): void {
    this.endsAt = performance.now() + left;
    if (this.isEnded || left === Infinity) return;
    this.timer = setTimeout(() => this.passed.abort(new Error(overdueResult(this.milliseconds))), left);
  }
}
