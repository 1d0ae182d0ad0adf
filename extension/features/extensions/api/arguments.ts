import * as z from 'zod';
import type { CompletionRequest, DecisionsRequest, RequestOptions } from '../../../../api/outrigger';

const wellFormed = z.string().transform((text) => text.toWellFormed());
const text = z.string().regex(/\S/, 'must not be blank').pipe(wellFormed);
const description = wellFormed.optional();

export const requestOptions: z.ZodType<RequestOptions> = z
  .strictObject({ signal: z.instanceof(AbortSignal).optional() })
  .default({});

export const completionRequest: z.ZodType<CompletionRequest> = z.strictObject({
  profile: text,
  system: wellFormed.optional(),
  messages: z
    .array(z.strictObject({ role: z.enum(['user', 'assistant']), text }))
    .min(1)
    .refine(
      (all) => all.every(({ role }, at) => role === 'user' || (at > 0 && all[at + 1]?.role === 'user')),
      'each message of the assistant must stand between two of the user',
    ),
});

const asked = { instructions: text, name: text.optional() };
const choices = z
  .array(z.strictObject({ value: z.union([wellFormed, z.boolean()]), description }))
  .min(2)
  .max(255)
  .refine((all) => new Set(all.map(({ value }) => value)).size === all.length, 'each value must be unique');
const levels = z.array(z.strictObject({ label: text, description })).min(1);

/** A copy, so that what is sent is what was checked. */
const jsonObject = z.unknown().transform((item, context) => {
  try {
    return z.looseObject({}).parse(JSON.parse(JSON.stringify(item)));
  } catch {
    context.addIssue('must be a JSON object');
    return z.NEVER;
  }
});

export const decisionsRequest: z.ZodType<DecisionsRequest> = z.strictObject({
  profile: text,
  input: z.union([text, z.array(jsonObject).min(1)], 'must be a text, or a list of JSON objects'),
  questions: z
    .array(
      z.discriminatedUnion('type', [
        z.strictObject({ type: z.literal('predicate'), ...asked }),
        z.strictObject({ type: z.literal('choice'), ...asked, choices }),
        z.strictObject({ type: z.literal('score'), ...asked, levels }),
      ]),
    )
    .min(1)
    .max(400),
});
