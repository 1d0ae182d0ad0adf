import { Failure } from '../../core/failure';
import { nameOf, type EmbeddedModel } from './embedded-model';
import { WorkerError } from './page-workers';

const NO_MEMORY =
  /out of memory|bad_alloc|(allocation|alloc) failed|(cannot|failed to|could not|unable to) (allocate|enlarge|grow)|invalid (typed )?array (buffer )?length|\bOOM\b/i;
const LONGEST_DETAIL = 600;

export function isOutOfMemory(error: unknown): boolean {
  return error instanceof WorkerError && NO_MEMORY.test(error.message);
}

/** Words what a worker threw. `title` serves where the cause is not known. Other errors pass unchanged. */
export function explain(error: unknown, model: EmbeddedModel, title: string, advice?: string): unknown {
  if (!(error instanceof WorkerError)) return error;
  const failure = (heading: string, remedy?: string) =>
    new Failure(heading, { detail: [remedy, error.message.slice(0, LONGEST_DETAIL)].filter(Boolean).join('\n') });
  if (error.message.startsWith('QuotaExceededError')) {
    return failure(
      `There is no room to keep ${nameOf(model)}.`,
      'Free some disk space, or run Outrigger: Remove Downloaded Models. A private window has little room.',
    );
  }
  if (!isOutOfMemory(error)) return failure(title, advice);
  return failure(
    `There is not enough memory for ${nameOf(model)}.`,
    'It has been unloaded. Close other programs and retry, start a new chat, or choose a smaller model.',
  );
}
