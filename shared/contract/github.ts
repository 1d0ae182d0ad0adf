import * as z from 'zod';
import { blobId } from '../events';
import { LONGEST_TEXT, type DraftEdit, type EditOutcome, type ReviewDraft } from '../github-review';
import { chatId } from './chat';
import { returns } from './method';

const draftId = z.string();
const text = z.string().max(LONGEST_TEXT);

const edit: z.ZodType<DraftEdit> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('summary'), summary: text }),
  z.object({ kind: z.literal('event'), event: z.enum(['COMMENT', 'APPROVE', 'REQUEST_CHANGES']) }),
  z.object({ kind: z.literal('comment'), id: z.string(), body: text, suggestion: text.nullish() }),
  z.object({ kind: z.literal('omit'), id: z.string(), isOmitted: z.boolean() }),
]);

export const githubRequests = {
  'github-review/draft': returns<ReviewDraft>()(z.object({ chatId, draftId })),
  /** `revision` is the one that the user saw when the edit began. */
  'github-review/edit': returns<EditOutcome>()(z.object({ chatId, draftId, revision: z.int(), edit })),
  /** What a submission's card stands for. */
  'github-review/batch': returns<ReviewDraft>()(z.object({ chatId, batch: blobId })),
};

export interface GitHubNotifications {
  'github-review/changed': { chatId: string; draftId: string };
}
