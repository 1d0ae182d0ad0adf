import * as z from 'zod';

const optIn = z.boolean().catch(false);

/** What cannot be read must not send more, or elsewhere, than was meant. */
const schema = z.object({
  destination: z
    .enum(['custom', 'langsmith'], 'outrigger.telemetry.destination must be "custom" or "langsmith".')
    .default('custom'),
  endpoint: z.string('outrigger.telemetry.endpoint must be a string.').trim().default(''),
  langsmithProject: z.string('outrigger.telemetry.langsmithProject must be a string.').trim().default(''),
  includePrompts: optIn,
  includeResponses: optIn,
  includeToolArguments: optIn,
  includeToolResults: optIn,
  maxContentCharacters: z.int().min(100).max(32_000).catch(4000),
});
export type TelemetrySettings = z.infer<typeof schema>;

/** `read` gives a user setting by its name after `outrigger.`. */
export function telemetrySettings(read: (name: string) => unknown): TelemetrySettings {
  const parsed = schema.safeParse(
    Object.fromEntries(Object.keys(schema.shape).map((name) => [name, read(`telemetry.${name}`)])),
  );
  if (!parsed.success) throw new Error(parsed.error.issues[0]?.message);
  return parsed.data;
}
