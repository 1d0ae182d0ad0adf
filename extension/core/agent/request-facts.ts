import { messageOf } from '../../../shared/errors';
import type { RequestFacts } from '../../../shared/events';
import type { Model } from '../model';
import { oneLine } from '../text';

const FAILURE_CHARACTERS = 300;

export function beginRequest({ identity: { provider, model } }: Model, attempt: number = 1): RequestFacts {
  return { startedAt: Date.now(), provider, model, ...(attempt > 1 && { attempt }) };
}

export function withFailure(request: RequestFacts, error: unknown): RequestFacts {
  return { ...request, failure: oneLine(messageOf(error), FAILURE_CHARACTERS) };
}
