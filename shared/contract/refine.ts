import * as z from 'zod';
import { chatId } from './chat';
import { returns } from './method';

/** One change to a workspace skill. It is a stored format, and what an evaluator reads. */
const revision = z.object({
  id: z.string(),
  skill: z.string(),
  target: z.object({ uri: z.string(), path: z.string() }),
  correction: z.string(),
  model: z.object({ id: z.string(), provider: z.string(), model: z.string() }),
  createdAt: z.string(),
  /** Of the whole file. */
  beforeSha256: z.string(),
  afterSha256: z.string(),
  before: z.string(),
  after: z.string(),
});
export type Revision = z.infer<typeof revision>;

/** In the two `prepared` states the window closed while the file was being written, so it may hold either text. */
export const recordedRevision = revision.extend({
  status: z.enum(['prepared', 'committed', 'rollback_prepared', 'rolled_back']),
  updatedAt: z.string(),
});
export type RecordedRevision = z.infer<typeof recordedRevision>;

export type PendingRevision = Pick<Revision, 'id' | 'skill'>;

export interface RevisionHistory {
  /** The newest first. */
  revisions: Omit<RecordedRevision, 'before' | 'after'>[];
  problem?: string;
}

const id = z.string();

export const refineRequests = {
  'refine/pending': returns<PendingRevision | undefined>()(z.object({})),
  'refine/history': returns<RevisionHistory>()(z.object({})),
  /** Of the pending revision, or a recorded one. */
  'refine/show-diff': returns()(z.object({ id })),
  'refine/show-records': returns()(z.object({})),
  'refine/discard': returns()(z.object({})),
  /** Resolves once the change is put to the user. */
  'refine/apply': returns()(z.object({ chatId, id })),
  /** The same. False when the file had its earlier text already, so that only the record changed. */
  'refine/rollback': returns<boolean>()(z.object({ chatId, id })),
};

export interface RefineNotifications {
  'refine/pending': { pending?: PendingRevision };
}
