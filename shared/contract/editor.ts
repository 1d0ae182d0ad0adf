import * as z from 'zod';
import type { Attachment } from '../attachments';
import { blobId } from '../events';
import { chatId } from './chat';
import { returns } from './method';

export const editorRequests = {
  /** The active file and its selection. */
  'editor/active': returns<Attachment | undefined>()(z.object({})),
  /** Opens a workspace file, named as a model names it. */
  'editor/open': returns()(z.object({ path: z.string(), line: z.int().min(1).optional() })),
  /** Replaces the active editor's selection. */
  'editor/insert': returns()(z.object({ text: z.string() })),
  'editor/copy': returns()(z.object({ text: z.string() })),
  'editor/open-diff': returns()(z.object({ chatId, proposal: blobId, file: z.int().min(0) })),
};

export interface EditorNotifications {
  'editor/active': { attachment?: Attachment };
}
