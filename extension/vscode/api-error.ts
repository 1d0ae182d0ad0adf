import type * as z from 'zod';
import type { ErrorCode, OutriggerError } from '../../api/outrigger';

export class ApiError extends Error implements OutriggerError {
  override readonly name = 'OutriggerError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** `name` is the parameter's, for the error. */
export function checked<Value>(schema: z.ZodType<Value>, given: unknown, name: string): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${[name, ...path].join('.')}: ${message}`);
  throw new ApiError('invalid-argument', problems.join('\n'));
}
