import * as z from 'zod';
import { storedImage } from './images';

const lineNumber = z.int().min(1);
export const lineRange = z.object({ start: lineNumber, end: lineNumber });

const named = z.object({
  /** What lies in no workspace has an `attachment:` URI, which tells it from the message's others. */
  uri: z.string(),
  /** The path as tools spell it, or else a name. */
  path: z.string(),
  lines: lineRange.optional(),
});

/** Points at a file, lines of it, or a folder. The content is read when the message is sent. */
const reference = named.extend({
  kind: z.enum(['file', 'folder']),
  /** The user picked it. Otherwise it went along as the active editor. */
  isChosen: z.boolean().optional(),
  /** The symbol that `lines` hold. */
  symbol: z.string().optional(),
});
export type Reference = z.infer<typeof reference>;

export const source = z.enum(['terminal', 'diagnostics', 'git']);
export type Source = z.infer<typeof source>;

/** Text as it was when it was attached, among the chat's blobs. `upload` is a file from the user's own computer, `resource` a server's. */
const snapshot = named.extend({
  kind: z.enum([...source.options, 'upload', 'resource']),
  blob: storedImage.shape.blob,
  /** The URI of the one file that its chat was limited to when it was taken. */
  within: z.string().optional(),
});
export type Snapshot = z.infer<typeof snapshot>;

const picture = named.extend({ kind: z.literal('image'), image: storedImage });
export type Picture = z.infer<typeof picture>;

export const attachment = z.discriminatedUnion('kind', [reference, snapshot, picture]);
export type Attachment = z.infer<typeof attachment>;

export const draft = z.object({
  text: z.string(),
  attachments: z.array(attachment).optional().catch(undefined),
  /** The URI of the active file whose chip the user removed. */
  dismissedEditor: z.string().optional(),
});
export type Draft = z.infer<typeof draft>;

/** Something that could be attached. A resource has no content until then. */
export type Match = Reference | Omit<Snapshot, 'blob'>;
