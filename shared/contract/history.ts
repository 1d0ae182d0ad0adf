import * as z from 'zod';
import type { ChatMatch, ChatSummary } from '../chats';
import { chatId } from './chat';
import { returns } from './method';

const query = z.string().min(1).max(1000);

export const historyRequests = {
  'chats/new': returns()(z.object({})),
  /** Shows a chat in this view, or reveals the view that already shows it. */
  'chats/open': returns()(z.object({ chatId, found: z.object({ row: z.int().min(0), query }).optional() })),
  'chats/open-in-editor': returns()(z.object({ chatId })),
  /** Newest first. */
  'chats/list': returns<ChatSummary[]>()(z.object({})),
  /** Finds a literal text, in any case, in the messages of every chat. A newer search ends this one. */
  'chats/search': returns<ChatMatch[]>()(z.object({ query })),
  'chats/rename': returns()(z.object({ chatId, title: z.string() })),
  /** For good. The UI has asked the user. */
  'chats/delete': returns()(z.object({ chatId })),
};

export interface HistoryNotifications {
  /** A chat was added, renamed or deleted, or began or ceased to run or wait. */
  'chats/changed': Record<string, never>;
}
