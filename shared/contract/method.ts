import type * as z from 'zod';

export interface Method<Params, Result> {
  params: z.ZodType<Params>;
  /** Never set: it only carries the type. */
  result?: Result;
}

/** Declares a request by its result type and the schema that the host checks its parameters with. */
export function returns<Result = void>(): <Params>(params: z.ZodType<Params>) => Method<Params, Result> {
  return (params) => ({ params });
}
