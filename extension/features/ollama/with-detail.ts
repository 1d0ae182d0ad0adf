import { describeFailure } from '../../core/failure';

/** Only an error's message reaches the page. */
export function withDetail(error: unknown): never {
  throw new Error(describeFailure(error));
}
