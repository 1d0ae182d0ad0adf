/** Lets only the newest of a caller's requests go on, as a search that is typed needs. */
export class Latest<Caller extends object> {
  private readonly running = new WeakMap<Caller, AbortController>();

  signalFor(caller: Caller): AbortSignal {
    this.running.get(caller)?.abort(new Error('A newer search took its place.'));
    const controller = new AbortController();
    this.running.set(caller, controller);
    return controller.signal;
  }
}
