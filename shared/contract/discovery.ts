import * as z from 'zod';
import { chatId } from './chat';
import { returns } from './method';

export interface RunnableTool {
  name: string;
  description: string;
  /** JSON with a blank for each argument that it requires. */
  blanks: string;
}

export const discoveryRequests = {
  /** Those that `/tool` can run in this chat. */
  'tools/runnable': returns<RunnableTool[]>()(z.object({ chatId })),
};
