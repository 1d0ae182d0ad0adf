import * as z from 'zod';
import type { FoundFile, IndexStatus } from '../search';
import { chatId } from './chat';
import { returns } from './method';

export const searchRequests = {
  /** Answers at once from what is indexed so far. */
  'search/find': returns<{ files: FoundFile[]; status: IndexStatus }>()(z.object({ chatId, query: z.string() })),
  'search/reindex': returns()(z.object({ chatId })),
  'search/cancel': returns()(z.object({})),
  'search/open': returns()(z.object({ path: z.string(), startLine: z.int().min(1), endLine: z.int().min(1) })),
};

export interface SearchNotifications {
  'search/show': { query?: string; reindexes?: boolean };
  'search/status': IndexStatus;
}
