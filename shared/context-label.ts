import * as z from 'zod';

/** What a piece of context is, in the user's terms. The model does not get it. */
export const contextLabel = z.object({
  kind: z.enum(['rules', 'attachment', 'memory', 'other']).catch('other'),
  /** Such as a file's path. */
  name: z.string(),
  /** What it would have held too, and why it does not. One short line each. */
  leftOut: z.array(z.string()).optional(),
});
export type ContextLabel = z.infer<typeof contextLabel>;
