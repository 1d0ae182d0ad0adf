import * as z from 'zod';
import { blobId } from '../events';
import { selection, type ChatMode } from '../models';
import { chatId } from './chat';
import { returns } from './method';

const row = z.int().min(0);

export const modeRequests = {
  /** Changes the parts that are given. */
  'modes/choose': returns()(selection.pick({ mode: true, strategy: true }).extend({ chatId })),
  /** Approves the plan in `row`, which is a card or the chat's last reply, and starts the work in Agent mode. */
  'modes/proceed': returns()(z.object({ chatId, row, comments: z.string().optional() })),
  /** The whole Markdown of a long plan, walkthrough or report. */
  'artifacts/read': returns<string>()(z.object({ chatId, blob: blobId })),
  /** Opens the document of the card in `row` in an editor. */
  'artifacts/open': returns()(z.object({ chatId, row })),
};

export interface ModeNotifications {
  /** A command asks for this mode in the chat on screen. */
  'modes/switch': { mode: ChatMode };
  /** A page cannot tell by itself that VS Code has put it out of sight. */
  'view/visibility': { isVisible: boolean };
}
