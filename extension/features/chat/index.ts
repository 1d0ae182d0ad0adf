import type { Environment } from '../../../shared/chats';
import type { Notify } from '../../../shared/contract';
import type { Selection } from '../../../shared/models';
import type { Chats } from '../../core/chat/chats';
import { readPrompts, readToolDetails } from '../../core/chat/read-rows';
import type { Feature, View } from '../../core/feature';
import type { Features } from '../../core/features';
import type { Storage } from '../../core/log/storage';
import { Drafts } from './drafts';
import { ShownChat } from './shown-chat';

const RECALLED_ROWS = 1000;

interface Parts {
  chats: Chats;
  storage: Storage;
  view: View;
  features: Features;
  notify: Notify;
  environment(): Environment;
  openSettings(): PromiseLike<void>;
  logError(error: unknown): void;
}

export function chatFeature(parts: Parts): Feature {
  const { chats, storage, view, notify, logError } = parts;
  const drafts = new Drafts(storage);
  const shown = new ShownChat({ chats, drafts, storage, notify, logError });
  const stop = async (chatId: string) => (await chats.get(chatId)).stop();

  async function startOver(selection: Selection = {}): Promise<void> {
    const chat = await shown.showBlank();
    if (JSON.stringify(chat.status.selection) !== JSON.stringify(selection)) await chat.select(selection);
  }

  async function clear(chatId: string): Promise<void> {
    await stop(chatId);
    await startOver((await chats.get(chatId)).status.selection);
  }

  return {
    handlers: {
      'view/ready': async () => ({ chat: await shown.restore(), environment: parts.environment() }),
      'view/open-settings': parts.openSettings,
      'chat/send': async ({ chatId, text, attachments }) => (await chats.get(chatId)).send(text, attachments),
      'chat/command': ({ chatId, name, text }) => parts.features.runSlashCommand(name, chatId, text),
      'chat/resume': async ({ chatId }) => (await chats.get(chatId)).resume(),
      'chat/stop': ({ chatId }) => stop(chatId),
      'chat/decide': async ({ chatId, row, allowed, reason }) =>
        (await chats.get(chatId)).decide(row, { allowed, reason: reason?.trim() || undefined }),
      'chat/select': async ({ chatId, selection }) => (await chats.get(chatId)).select(selection),
      'chat/save-draft': ({ chatId, draft }) => drafts.write(chatId, draft),
      'chat/prompts': async ({ chatId }) => readPrompts((await chats.get(chatId)).log, RECALLED_ROWS),
      'chat/rows': async ({ chatId, start, count }) => (await chats.get(chatId)).feed.page(start, count),
      'chat/tool-details': async ({ chatId, row }) => readToolDetails((await chats.get(chatId)).log, row),
      'chats/new': () => startOver(),
      'chats/open': ({ chatId }) => shown.show(chatId),
      'chats/list': () => chats.list(),
    },
    slashCommands: [
      { name: 'new', description: 'Start a new chat', run: () => startOver() },
      { name: 'clear', description: 'Start over with the same model; this chat stays in the history', run: clear },
      { name: 'stop', description: 'Stop the agent', run: stop },
      { name: 'help', description: 'List the commands and keys', run: () => view.openDialog('help') },
    ],
    commands: {
      'outrigger.openChat': () => view.focusComposer(),
      'outrigger.newChat': async () => {
        await startOver();
        await view.focusComposer();
      },
      'outrigger.showHistory': () => view.openDialog('history'),
      'outrigger.openSettings': parts.openSettings,
      'outrigger.stop': () => shown.id && stop(shown.id),
    },
    disposables: [shown],
  };
}
