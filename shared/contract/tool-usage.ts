import * as z from 'zod';
import { MOST_CHATS, type ToolUsageReport, type ToolUsageTip } from '../tool-usage';
import { chatId } from './chat';
import { returns } from './method';

export const toolUsageRequests = {
  'tool-usage/analyze': returns<ToolUsageReport>()(z.object({ chatIds: z.array(chatId).min(1).max(MOST_CHATS) })),
  /** Opens a report's evidence as plain text in an editor. */
  'tool-usage/inspect': returns()(z.object({ evidence: z.string() })),
  /** For the chat's last turn, if that earns one. */
  'tool-usage/tip': returns<ToolUsageTip | undefined>()(z.object({ chatId })),
  'tool-usage/dismiss': returns()(z.object({ chatId, topics: z.array(z.string().length(64)) })),
};
