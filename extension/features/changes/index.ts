import type { Chats } from '../../core/chat/chats';
import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import type { Storage } from '../../core/log/storage';
import type { Views } from '../../core/views';
import type { FindBaseline } from '../../core/workspace/baseline';
import { Ledgers } from './ledgers';
import type { OtherChanges, Parts } from './parts';
import { pendingChanges } from './pending-changes-tool';

export interface Dependencies {
  edits: Edits;
  chats: Chats;
  storage: Storage;
  views: Pick<Views, 'all' | 'active'>;
  findBaseline?: FindBaseline;
  logError(error: unknown): void;
}

interface Editor {
  others: OtherChanges;
  pickRecordedChange(parts: Parts): Promise<void>;
}

/** Seeing what a chat changed, and taking it back. */
export function changesFeature(dependencies: Dependencies, editor: Editor): Feature {
  const { edits, chats, storage, views, findBaseline, logError } = dependencies;
  const ledgers = new Ledgers({
    journal: edits.journal,
    storage,
    logError,
    notify: (name, data) => views.all().forEach((view) => view.notify(name, data)),
  });
  const parts = { edits, chats, ledgers };
  edits.listeners.add((record) => ledgers.note(record));
  let catchingUp: Promise<void> | undefined;
  chats.listen({
    replaced: (chatId) => void ledgers.refresh(chatId).catch(logError),
    // An undo in another window leaves no trace in the chat's log, so each run begins with a look.
    status({ id, activity }) {
      if (activity.kind === 'preparing') catchingUp = ledgers.catchUp(id).catch(logError);
    },
  });

  return {
    tools: [pendingChanges(edits, editor.others, findBaseline)],
    contextSources: [
      async (query) => {
        await catchingUp;
        const [summary, chat] = await Promise.all([ledgers.summaryOf(query.chatId), chats.get(query.chatId)]);
        return summary.takenBack.length > 0
          ? (await import('./model-notes')).notesOn(summary, chat.status.replaced, query)
          : [];
      },
    ],
    handlers: {
      'changes/summary': async ({ chatId }) => (await ledgers.summaryOf(chatId)).shown,
      'changes/list': async (wanted) => (await import('./listing')).listChanges(parts, wanted),
      'changes/file-diff': async ({ chatId, uri }) => (await import('./listing')).storeFileDiff(parts, chatId, uri),
      'changes/command': async ({ id }) => (await import('./listing')).describeCommand(parts, id),
      'changes/undo': async ({ id }) => (await import('./undoing')).undo(parts, id),
      'changes/redo': async ({ id }) => (await import('./undoing')).redo(parts, id),
      'changes/undo-file': async ({ chatId, uri }) => (await import('./undoing')).undoFile(parts, chatId, uri),
      'changes/remove-backups': async ({ chatId, id }) => (await import('./undoing')).removeBackups(parts, chatId, id),
      'changes/plan-rewind': async ({ chatId, row }) => (await import('./rewind')).planRewind(parts, chatId, row),
      'changes/rewind': async (wanted, view) => {
        const message = await (await import('./rewind')).rewind(parts, wanted);
        if (message) view.notify('view/focus-composer', {});
        return message;
      },
    },
    commands: {
      'outrigger.showChanges': () => views.active().reveal('view/open-dialog', { name: 'changes' }),
      'outrigger.undoRecordedChanges': () => editor.pickRecordedChange(parts),
    },
  };
}
