import * as z from 'zod';
import type { TurnTimeline } from '../timeline';
import { chatId } from './chat';
import { returns } from './method';

export const timelineRequests = {
  /** The turn that `row` is in, or else the last. */
  'timeline/turn': returns<TurnTimeline | undefined>()(z.object({ chatId, row: z.int().min(0).optional() })),
};
