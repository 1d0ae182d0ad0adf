import * as z from 'zod';
import type { Inspection } from '../compaction';
import { chatId } from './chat';
import { returns } from './method';

export const compactionRequests = {
  /** The checkpoint in `row`, or else the active one. */
  'compaction/inspect': returns<Inspection>()(z.object({ chatId, row: z.int().min(0).optional() })),
};
