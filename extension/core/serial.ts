/** Runs steps one after another, in the order in which they are given. One that fails does not stop the next. */
export class Serial {
  private last: Promise<unknown> = Promise.resolve();

  run<Value>(step: () => Promise<Value>): Promise<Value> {
    const done = this.last.then(step);
    this.last = done.catch(() => {});
    return done;
  }
}
