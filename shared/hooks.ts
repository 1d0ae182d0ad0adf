import * as z from 'zod';

// Version 1 is public, and media/hooks.schema.json is made from it: see docs/hooks.md before changing it.

export const MOST_HOOKS: number = 32;
const MOST_METADATA = 16;

const text = (most: number) => z.string().max(most).regex(/\S/, 'It must not be blank');

const name = text(60).describe('What the hook is called wherever it shows.');

const on = <const Event extends string>(event: Event, when: string) => z.literal(event).describe(when);

const context = text(2000).optional().describe('Advice for the model. It is sent as written.');

const metadata = z
  .record(z.string().regex(/^[\w.-]{1,40}$/), z.union([z.string().max(120), z.number(), z.boolean()]), {
    error: ({ code }) => (code === 'invalid_key' ? 'A name is up to 40 letters, digits and _.-' : undefined),
  })
  .refine((values) => Object.keys(values).length <= MOST_METADATA, `It can have ${MOST_METADATA} values at most`)
  .meta({ maxProperties: MOST_METADATA, description: 'Named values for the model.' })
  .optional();

const notify = text(200).describe('A notification for the user. The model does not get it.');

const compact = z
  .strictObject({ abovePercent: z.int().min(30).max(79).describe('Of the model’s usable window.') })
  .optional()
  .describe('Asks for a compaction before the next request, if that request is larger than this.');

const tools = z
  .array(
    z
      .string()
      .max(128)
      .regex(/^[\w./-]+$|^[\w./-]+\/\*$/, 'Name a tool, such as "terminal/run", or a group: "terminal/*"'),
  )
  .min(1)
  .max(16)
  .optional()
  .describe('Such as "workspace/write_file", or "terminal/*" for a group. By default, every tool.');

const outcomes = z
  .array(z.enum(['completed', 'failed', 'denied']))
  .min(1)
  .max(3)
  .optional()
  .describe('By default, all three.');

const actions = { context, metadata, notify: notify.optional() };

/** No compaction can follow from another, and after the answer there is no request for context to go into. */
export const hook = z.discriminatedUnion('on', [
  z.strictObject({ name, on: on('chatStart', 'With the first message of a chat.'), ...actions }),
  z.strictObject({ name, on: on('messageSent', 'With each message that starts a turn.'), ...actions, compact }),
  z.strictObject({ name, on: on('toolEnd', 'After a call of the model’s.'), tools, outcomes, ...actions, compact }),
  z.strictObject({ name, on: on('compactionEnd', 'With the first request after a compaction.'), ...actions }),
  z.strictObject({ name, on: on('turnEnd', 'When the model has answered.'), notify }),
]);

type ToolHook = Extract<z.infer<typeof hook>, { on: 'toolEnd' }>;
export type HookEvent = z.infer<typeof hook>['on'];
export type Hook = Omit<ToolHook, 'on'> & { on: HookEvent };

export const hookFile = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1),
    description: text(200).optional().describe('Shown to whoever decides on these hooks.'),
    hooks: z.array(hook).max(MOST_HOOKS),
  })
  .meta({ title: 'Outrigger lifecycle hooks', allowComments: true, allowTrailingCommas: true });
