import * as z from 'zod';
import type { FileDiff } from '../cards';
import { blobId } from '../events';
import { decision } from '../permissions';
import { chatId } from './chat';
import { returns } from './method';

export const reviewRequests = {
  /** Every file of a proposal, with nothing left out of its hunks. */
  'review/files': returns<FileDiff[]>()(z.object({ chatId, proposal: blobId })),
  /** The choices made so far about a call that waits, for an answer that is given outside the dialog. */
  'review/draft': returns()(decision.pick({ review: true, reason: true }).extend({ chatId, row: z.int().min(0) })),
  /** Proposes a code block for the file at `path`, or else the active one. Returns the row of the call that waits. */
  'review/apply-code': returns<number>()(z.object({ chatId, code: z.string(), path: z.string().optional() })),
};
