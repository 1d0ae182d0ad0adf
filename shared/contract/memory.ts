import * as z from 'zod';
import { chatId } from './chat';
import { returns } from './method';

interface ChatExcerpt {
  chatId: string;
  title: string;
  row: number;
  role: 'user' | 'assistant';
  text: string;
  /** The word that matched best, as the message spells it. */
  word: string;
}

export interface ChatExcerpts {
  /** Best first. */
  excerpts: ChatExcerpt[];
  /** False while messages are still being indexed. */
  isComplete: boolean;
}

export const memoryRequests = {
  /** What the search dialog opens with. */
  'memory/start': returns<{ query: string; allChats: boolean }>()(z.object({})),
  'memory/search': returns<ChatExcerpts>()(z.object({ chatId, query: z.string().max(1000), allChats: z.boolean() })),
};
