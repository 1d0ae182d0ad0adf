import * as z from 'zod';

const lineNumber = z.int().min(1);

/** Points at a file, or lines of it. The content is read when the message is sent. */
export const attachment = z.object({
  kind: z.literal('file'),
  uri: z.string(),
  /** The path as tools spell it. */
  path: z.string(),
  lines: z.object({ start: lineNumber, end: lineNumber }).optional(),
});
export type Attachment = z.infer<typeof attachment>;

export const draft = z.object({
  text: z.string(),
  /** The URI of the active file whose chip the user removed. */
  dismissedEditor: z.string().optional(),
});
export type Draft = z.infer<typeof draft>;
