import { isWithin, type Row } from '../../../shared/rows';
import type { Chats } from '../../core/chat/chats';
import { readPrompts, readRow, readRowsBack, readToolDetails } from '../../core/chat/read-rows';
import type { Feature } from '../../core/feature';
import type { ChatLog } from '../../core/log/chat-log';
import { replacedRows } from '../../core/log/log-state';
import type { View, Views } from '../../core/views';
import { Latest } from './latest';
import type { ShownChats } from './shown-chats';

const RECALLED_ROWS = 1000;

export interface Documents {
  /** Shows a text that cannot be changed. `extension` gives it a language. */
  showPlainText(name: string, text: string, extension?: string): Promise<void>;
  /** Shows two texts side by side, of which neither can be changed. The focus stays where it is. */
  showDiff(title: string, before: string, after: string, extension: string): Promise<void>;
  open(uri: string): Promise<void>;
  /** Shows a text that the user can save as a file of this name. */
  showUnsaved(fileName: string, text: string): Promise<void>;
}

/** Every way to read a chat: by pages, by search, and as a document. */
export function readingFeature(chats: Chats, views: Views, shown: ShownChats, documents: Documents): Feature {
  const searches = new Latest<View>();

  async function logIn(view: View): Promise<ChatLog> {
    const log = await chats.logOf((await shown.restore(view)).status.id);
    if (log.state.rowCount === 0) throw new Error('This chat has no messages yet.');
    return log;
  }

  async function exportFrom(view: View): Promise<void> {
    const { exportTranscript } = await import('./export');
    const time = new Date().toISOString().slice(0, 19).replace(/[T:]/g, '-');
    await documents.showUnsaved(`outrigger-transcript-${time}.md`, await exportTranscript(await logIn(view)));
  }

  async function openLastReply(): Promise<void> {
    const log = await logIn(views.active());
    const replaced = replacedRows(log.state);
    for await (const [index, row] of readRowsBack(log)) {
      if (row.kind !== 'reply' || !row.answer.trim() || isWithin(replaced, index)) continue;
      return documents.showPlainText('Last reply', row.answer);
    }
    throw new Error('This chat has no reply yet.');
  }

  return {
    handlers: {
      'chat/rows': async ({ chatId, start, count }) => (await chats.get(chatId)).feed.page(start, count),
      'chat/prompts': async ({ chatId }) => readPrompts(await chats.logOf(chatId), RECALLED_ROWS),
      'chat/tool-details': async ({ chatId, row }) => readToolDetails(await chats.logOf(chatId), row),
      'chat/whole-row': async ({ chatId, row }) => readRow(await chats.logOf(chatId), row),
      'chat/open-row': async ({ chatId, row, reasoning }) =>
        documents.showPlainText(`Message ${row + 1}`, textOf(await readRow(await chats.logOf(chatId), row), reasoning)),
      'chat/find': async ({ chatId, query, before }, view) => {
        const signal = searches.signalFor(view);
        const { findInChat } = await import('../../core/chat/search');
        return findInChat(await chats.logOf(chatId), query, signal, before);
      },
    },
    commands: {
      'outrigger.findInChat': () => views.active().reveal('view/find', {}),
      'outrigger.sideBar.findInChat': () => views.sideBar.reveal('view/find', {}),
      'outrigger.exportTranscript': () => exportFrom(views.active()),
      'outrigger.sideBar.exportTranscript': () => exportFrom(views.sideBar),
      'outrigger.openLastReply': openLastReply,
    },
  };
}

function textOf(row: Row, wantsReasoning = false): string {
  if (row.kind === 'user') return row.text;
  if (row.kind !== 'reply') throw new Error('Only messages and replies open as text.');
  return wantsReasoning ? row.reasoning : row.answer;
}
