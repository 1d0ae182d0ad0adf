import type * as z from 'zod';
import type { Connection } from '../provider';
import { ask, sdkOptions } from './exchange';

/** For a route below the endpoint that no SDK knows. Throws only a `Failure` or the signal's reason. */
export function getJson<Schema extends z.ZodType>(
  connection: Connection,
  path: string,
  schema: Schema,
  signal: AbortSignal,
): Promise<z.infer<Schema>> {
  return ask({ connection }, signal, schema, async (link) => (await link.fetch(sdkOptions.baseURL + path)).json());
}
