import * as z from 'zod';
import { attachment, draft, type Draft } from '../attachments';
import type { ChatStatus, ChatSummary, Environment } from '../chats';
import { selection } from '../models';
import type { RowBatch, RowPage, ToolDetails } from '../rows';
import { returns } from './method';

export const chatId = z.uuid();
const row = z.int().min(0);

export interface OpenedChat {
  status: ChatStatus;
  draft: Draft;
}

export const chatRequests = {
  /** The UI's first request: the chat to show. */
  'view/ready': returns<{ chat: OpenedChat; environment: Environment }>()(z.object({})),
  'view/open-settings': returns()(z.object({})),
  /** Resolves once the message's row has been posted, long before the turn ends. */
  'chat/send': returns()(z.object({ chatId, text: z.string().min(1), attachments: z.array(attachment) })),
  /** Runs a slash command. `text` is what follows its name. */
  'chat/command': returns()(z.object({ chatId, name: z.string(), text: z.string() })),
  /** Retry and Continue: carries on from where the last turn ended. */
  'chat/resume': returns()(z.object({ chatId })),
  'chat/stop': returns()(z.object({ chatId })),
  'chat/decide': returns()(z.object({ chatId, row, allowed: z.boolean(), reason: z.string().optional() })),
  /** Replaces the whole selection. */
  'chat/select': returns()(z.object({ chatId, selection })),
  'chat/save-draft': returns()(z.object({ chatId, draft })),
  /** The chat's latest prompts, newest first. */
  'chat/prompts': returns<string[]>()(z.object({ chatId })),
  /** Without `start`, the last `count` rows. */
  'chat/rows': returns<RowPage>()(z.object({ chatId, start: row.optional(), count: z.int().min(1).max(200) })),
  'chat/tool-details': returns<ToolDetails>()(z.object({ chatId, row })),
  'chats/new': returns()(z.object({})),
  'chats/open': returns()(z.object({ chatId })),
  /** Newest first. */
  'chats/list': returns<ChatSummary[]>()(z.object({})),
};

export interface ChatNotifications {
  /** The view now shows this chat. */
  'chat/opened': OpenedChat;
  'chat/status': ChatStatus;
  'chat/rows': RowBatch;
  'view/environment': Environment;
  'view/focus-composer': Record<string, never>;
  /** Opens the dialog that fills the slot of this name: `history`, `help`, `models`, `provider`. */
  'view/open-dialog': { name: string };
}
