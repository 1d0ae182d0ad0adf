import * as z from 'zod';
import { attachment, draft, type Draft } from '../attachments';
import type { Attention, ChatStatus, Environment } from '../chats';
import { selection } from '../models';
import { decision } from '../permissions';
import type { Row, RowBatch, RowMatches, RowPage, ToolDetails } from '../rows';
import { returns } from './method';

export const chatId = z.uuid();
const row = z.int().min(0);
const message = z.object({ chatId, text: z.string().min(1), attachments: z.array(attachment) });

export interface OpenedChat {
  status: ChatStatus;
  draft: Draft;
  /** A search of the history led here: show this row, and this text in it. */
  found?: { row: number; query: string };
}

export const chatRequests = {
  /** The UI's first request: the chat to show. */
  'view/ready': returns<{ chat: OpenedChat; environment: Environment }>()(z.object({})),
  /** Commands from the palette go to the view that last had the focus. */
  'view/focused': returns()(z.object({})),
  /** For a page that lacks one of its files. False if it has work of the host's, which would be lost. */
  'view/reload': returns<boolean>()(z.object({})),
  'view/open-settings': returns()(z.object({})),
  /** Resolves once the message's row has been posted, long before the turn ends. */
  'chat/send': returns()(message),
  /** For a message typed during a run. It is sent at once if the run has ended meanwhile. */
  'chat/queue': returns()(message.extend({ steers: z.boolean() })),
  /** Lets a queued message steer the running turn, or sends it when none is running. */
  'chat/hasten': returns()(z.object({ chatId, id: z.string() })),
  /** Takes a message out of the queue, and returns its whole text. `toDraft` stores it with the draft first. */
  'chat/unqueue': returns<string>()(z.object({ chatId, id: z.string(), toDraft: z.boolean().optional() })),
  /** Sends the user's message at or before `row` again, as `text` if given. What followed it is set aside. */
  'chat/resend': returns()(z.object({ chatId, row, text: z.string().min(1).optional() })),
  /** Goes back to the chat as it stood before the branch row `row`. */
  'chat/restore': returns()(z.object({ chatId, row })),
  /** Copies the chat, up to the end of the turn that `row` is in, and shows the copy. */
  'chat/fork': returns()(z.object({ chatId, row })),
  /** Runs a slash command. `text` is what follows its name. */
  'chat/command': returns()(
    z.object({ chatId, name: z.string(), text: z.string(), attachments: z.array(attachment).optional() }),
  ),
  /** Retry and Continue: carries on from where the last turn ended. */
  'chat/resume': returns()(z.object({ chatId })),
  /** Tries again to take the chat from another window, and to save what could not be. The status tells how it went. */
  'chat/recover': returns()(z.object({ chatId })),
  'chat/stop': returns()(z.object({ chatId })),
  'chat/decide': returns()(decision.extend({ chatId, row })),
  /** Replaces the model and the effort. The rest stays. */
  'chat/select': returns()(z.object({ chatId, selection: selection.pick({ model: true, effort: true }) })),
  'chat/save-draft': returns()(z.object({ chatId, draft })),
  /** The chat's latest prompts, newest first. */
  'chat/prompts': returns<string[]>()(z.object({ chatId })),
  /** Without `start`, the last `count` rows. */
  'chat/rows': returns<RowPage>()(z.object({ chatId, start: row.optional(), count: z.int().min(1).max(200) })),
  'chat/tool-details': returns<ToolDetails>()(z.object({ chatId, row })),
  /** The whole of a row that came as a preview. */
  'chat/whole-row': returns<Row>()(z.object({ chatId, row })),
  /** Opens the whole of a message, or of its reasoning, as plain text in an editor. */
  'chat/open-row': returns()(z.object({ chatId, row, reasoning: z.boolean().optional() })),
  /** Finds a literal text, in any case, in messages, answers, tool lines and notices. A newer search ends this one. */
  'chat/find': returns<RowMatches>()(z.object({ chatId, query: z.string().min(1).max(1000), before: row.optional() })),
};

export interface ChatNotifications {
  /** The view now shows this chat. */
  'chat/opened': OpenedChat;
  'chat/status': ChatStatus;
  'chat/rows': RowBatch;
  /** Comes to one view only: the chat's own if that is visible, or else one that is. */
  'chat/attention': Attention;
  /** For a screen reader alone. */
  'view/announce': { text: string };
  /** Puts a text into that chat's message box, unsent. */
  'view/draft': { chatId: string; text: string };
  'view/find': Record<string, never>;
  'view/environment': Environment;
  'view/focus-composer': Record<string, never>;
  /** Opens the dialog that fills the slot of this name: `history`, `help`, `models`, `provider`. */
  'view/open-dialog': { name: string; row?: number };
}
