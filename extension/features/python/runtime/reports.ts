import { z } from 'zod';
import { PROTOCOL_VERSION } from './protocol';

/** Python's strings can hold half a character, for which a model's server refuses a whole request. */
const wellFormed = (text: string) => text.toWellFormed();
const name = z.string().min(1).max(255).overwrite(wellFormed);
const words = z.string().max(65_536).overwrite(wellFormed);

const report = z.discriminatedUnion('type', [
  /** One character for each byte, since a write can end in the middle of a character. */
  z.object({ type: z.enum(['stdout', 'stderr']), bytes: z.string() }),
  z.object({ type: z.literal('emit'), name: name.optional(), json: z.string() }),
  z.object({
    type: z.literal('artifact'),
    name: name.regex(/^(?!\.\.?$)[^/\\\p{Cc}]+$/u),
    mediaType: name.regex(/^[\w.+-]+\/[\w.+-]+$/),
    base64: z.string(),
  }),
  /** A record that alone is past the output limit, and so is not sent. */
  z.object({ type: z.literal('overflow') }),
  z.object({
    type: z.literal('done'),
    value: z.string().overwrite(wellFormed).optional(),
    error: z.object({ message: words, traceback: words.optional() }).optional(),
  }),
  z.object({ type: z.literal('fatal'), message: words }),
]);

const message = z.object({ version: z.literal(PROTOCOL_VERSION), id: z.number(), reports: z.array(report) });

export type Report = z.infer<typeof report>;
export type Done = Extract<Report, { type: 'done' }>;

/** Throws for anything else. The code that runs in a worker can make it say whatever it likes. */
export function parseMessage(text: unknown): z.infer<typeof message> {
  return message.parse(JSON.parse(z.string().parse(text)));
}
