import type { Draft } from '../../../shared/attachments';
import { sendsMessage, type Environment } from '../../../shared/chats';
import { withMessage } from '../../../shared/drafts';
import type { Chat } from '../../core/chat/chat';
import type { Chats } from '../../core/chat/chats';
import type { ChatsOnScreen } from '../../core/chat/on-screen';
import type { Feature } from '../../core/feature';
import type { Features } from '../../core/features';
import type { Storage } from '../../core/log/storage';
import type { Views } from '../../core/views';
import { Drafts } from './drafts';
import { historyFeature } from './history';
import { readingFeature, type Documents } from './reading';
import { ShownChats } from './shown-chats';

interface Parts {
  chats: Chats;
  storage: Storage;
  views: Views;
  features: Features;
  documents: Documents;
  environment(): Environment;
  openSettings(): PromiseLike<void>;
  logError(error: unknown): void;
}

/** Talking in a chat, reading it, and the history of chats. */
export function chatFeatures(parts: Parts): { list: Feature[]; onScreen: ChatsOnScreen } {
  const { chats, storage, views, features, documents, logError } = parts;
  const drafts = new Drafts(storage, chats);
  const shown = new ShownChats({ chats, drafts, storage, views, logError });
  const stop = async (chatId: string | undefined) => void (chatId && (await chats.get(chatId)).stop());

  /** The answer does not wait for a storage that is slow or full, but the draft does. */
  function fromBox(chatId: string, message: Draft, deliver: (chat: Chat) => Promise<void>): Promise<void> {
    const delivered = chats.get(chatId).then(async (chat) => (await deliver(chat), chat.log));
    const stored = delivered.then((log) => log.whenStored());
    drafts.keepUntil(stored, chatId, message).catch(logError);
    return delivered.then(() => {});
  }

  const talking: Feature = {
    handlers: {
      'view/ready': async (_, view) => ({ chat: await shown.restore(view), environment: parts.environment() }),
      'view/focused': (_, view) => shown.noteFocus(view),
      'view/reload': (_, view) => view.reload(),
      'view/open-settings': parts.openSettings,
      'chat/send': ({ chatId, ...message }) =>
        fromBox(chatId, message, (chat) => chat.send(message.text, message.attachments)),
      'chat/queue': ({ chatId, ...message }) => fromBox(chatId, message, (chat) => chat.enqueue(message)),
      'chat/hasten': async ({ chatId, id }) => (await chats.get(chatId)).hasten(id),
      async 'chat/unqueue'({ chatId, id, toDraft }) {
        const chat = await chats.get(chatId);
        if (toDraft) await drafts.write(chatId, withMessage(await drafts.read(chatId), chat.queued(id)));
        return chat.unqueue(id);
      },
      'chat/resend': async ({ chatId, row, text }) => (await chats.get(chatId)).resend(row, text),
      'chat/restore': async ({ chatId, row }) => (await chats.get(chatId)).restore(row),
      'chat/command'({ name, ...call }, view) {
        const run = () => features.runSlashCommand(name, { ...call, view });
        const isMessage = features
          .listSlashCommands()
          .some((each) => each.name === name && sendsMessage(each, call.text));
        return isMessage ? fromBox(call.chatId, { ...call, text: `/${name} ${call.text}` }, run) : run();
      },
      'chat/resume': async ({ chatId }) => (await chats.get(chatId)).resume(),
      'chat/recover': async ({ chatId }) => (await chats.get(chatId)).recover(),
      'chat/stop': ({ chatId }) => stop(chatId),
      'chat/decide': async ({ chatId, row, ...decision }) =>
        (await chats.get(chatId)).approvals.decide(row, { ...decision, reason: decision.reason?.trim() || undefined }),
      'chat/select': async ({ chatId, selection }) => (await chats.get(chatId)).select(selection),
      'chat/save-draft': ({ chatId, draft }) => drafts.write(chatId, draft),
    },
    slashCommands: [
      { name: 'stop', description: 'Stop the agent', run: ({ chatId }) => stop(chatId) },
      {
        name: 'help',
        description: 'List the commands and keys',
        run: ({ view }) => view.notify('view/open-dialog', { name: 'help' }),
      },
    ],
    commands: {
      'outrigger.openChat': () => views.active().reveal('view/focus-composer', {}),
      'outrigger.showKeys': () => views.active().reveal('view/open-dialog', { name: 'help' }),
      'outrigger.openSettings': parts.openSettings,
      'outrigger.stop': () => stop(shown.idIn(views.active())),
    },
  };
  const list = [historyFeature(chats, views, shown, drafts), talking, readingFeature(chats, views, shown, documents)];
  return { list, onScreen: shown };
}
