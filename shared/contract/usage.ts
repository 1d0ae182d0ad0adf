import * as z from 'zod';
import type { ChatUsage, TurnUsage } from '../usage';
import { chatId } from './chat';
import { returns } from './method';

export const usageRequests = {
  'usage/chat': returns<ChatUsage>()(z.object({ chatId })),
  /** The turns whose messages are among these rows. */
  'usage/turns': returns<TurnUsage[]>()(z.object({ chatId, start: z.int().min(0), count: z.int().min(1).max(2000) })),
};
