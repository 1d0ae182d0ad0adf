import * as z from 'zod';

/** The one action that mends a problem. */
const remedy = z.enum([
  'retry',
  'continue',
  'connect',
  'choose-model',
  'open-settings',
  'new-chat',
  'compact',
  'switch-off-tool',
]);
export type Remedy = z.infer<typeof remedy>;

/** The title of the notice that ends a turn which a closed window left open. */
export const INTERRUPTED_TURN: string = 'Interrupted turn';

export const notice = z.object({
  level: z.enum(['info', 'warning', 'error']),
  /** The cause, in one short sentence. */
  title: z.string(),
  detail: z.string().optional(),
  remedy: remedy.optional(),
  /** The one that `switch-off-tool` switches off. */
  tool: z.string().optional(),
});
export type Notice = z.infer<typeof notice>;
