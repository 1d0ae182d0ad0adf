import * as z from 'zod';
import { attachment, lineRange, source, type Attachment, type Match } from '../attachments';
import { blobId } from '../events';
import { chatId } from './chat';
import { returns } from './method';

const target = z.union([
  z.object({ uri: z.string(), lines: lineRange.optional(), symbol: z.string().optional() }),
  /** An optional one is a word of the message, which need not name anything. */
  z.object({ path: z.string(), isOptional: z.boolean().optional() }),
  z.object({ source: z.enum([...source.options, 'file', 'selection']) }),
]);
/** Something that the user wants attached. The sources `file` and `selection` are the active editor's. */
export type Target = z.infer<typeof target>;

/** An image file of the workspace, which the page has to scale first. */
export interface Unscaled {
  kind: 'unscaled';
  path: string;
  base64: string;
}

export interface Found {
  matches: Match[];
  /** Why there may be more than this. */
  limit?: string;
  /** The workspace is still being listed, so asking again may find more. */
  isGrowing?: boolean;
}

const searchable = z.enum(['files', 'symbols', 'resources', 'tabs']);
export type Searchable = z.infer<typeof searchable>;

const content = z.object({ chatId, name: z.string().min(1).max(1000), base64: z.string() });

export const attachmentRequests = {
  'attachments/search': returns<Found>()(z.object({ chatId, query: z.string().max(1000), among: searchable })),
  /** Rejects, with the reason, what cannot be attached. */
  'attachments/take': returns<Attachment | Unscaled | undefined>()(z.object({ chatId, target })),
  'attachments/take-image': returns<Attachment>()(content),
  'attachments/take-upload': returns<Attachment>()(content),
  /** In base64. */
  'attachments/image': returns<string>()(z.object({ chatId, blob: blobId })),
  /** Shows in the editor what a chip stands for. */
  'attachments/open': returns()(z.object({ chatId, attachment })),
};

export interface AttachmentNotifications {
  'attachments/offered': { targets: Target[] };
  /** An empty name means all. */
  'attachments/detach': { name: string };
}
