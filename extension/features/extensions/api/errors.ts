import { Failure } from '../../../core/failure';
import { redact } from '../../../core/redact';
import { ApiError } from '../../../vscode/api-error';

/** Always a new error with no cause, since what went wrong inside may hold a connection. */
export function publicError(error: unknown, secrets: string[]): ApiError {
  if (error instanceof ApiError) return error;
  if (!(error instanceof Failure))
    return new ApiError('failed', 'Something went wrong. Outrigger’s log has the cause.');
  const { detail, remedy, transient, isTooLong, retryAfterMs } = error.options;
  // A server that refuses a key often quotes a part of it, which no redaction would know.
  if (remedy === 'connect') return new ApiError('no-key', error.message);
  const message = [error.message, detail && redact(detail, secrets)].filter(Boolean).join(' ');
  if (transient) return new ApiError('unavailable', message, retryAfterMs);
  return new ApiError(isTooLong ? 'too-long' : 'failed', message);
}
