import type { ModelEvent } from '../../core/model';

/** One request, while the engine works on it. */
export interface Job {
  signal: AbortSignal;
  emit(event: ModelEvent): void;
}

/** Runs `work` and yields what it emits. Its signal also aborts when the reader leaves early. */
export async function* eventsOf(signal: AbortSignal, work: (job: Job) => Promise<void>): AsyncGenerator<ModelEvent> {
  const leaving = new AbortController();
  const events: ModelEvent[] = [];
  let isDone = false;
  let wake = () => {};
  const emit = (event: ModelEvent) => {
    events.push(event);
    wake();
  };
  const finish = () => {
    isDone = true;
    wake();
  };
  const working = work({ signal: AbortSignal.any([signal, leaving.signal]), emit });
  working.then(finish, finish);
  try {
    while (events.length > 0 || !isDone) {
      if (events.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      yield* events.splice(0);
    }
    await working;
  } finally {
    leaving.abort();
  }
}
