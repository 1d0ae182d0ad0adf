import { isRunning, waitsForUser, type ChatMatch, type ChatStatus, type ChatSummary } from '../../../shared/chats';
import type { Selection } from '../../../shared/models';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import { titleFor } from '../../core/log/title';
import type { View, Views } from '../../core/views';
import { watchAttention } from './attention';
import type { Drafts } from './drafts';
import { Latest } from './latest';
import type { ShownChats } from './shown-chats';

/** Starting, finding, opening, renaming and deleting chats. */
export function historyFeature(chats: Chats, views: Views, shown: ShownChats, drafts: Drafts): Feature {
  const attention = watchAttention(chats, views, shown);
  const searches = new Latest<View>();
  const listed = new Map<string, string>();
  const listChanged = () => views.all().forEach((view) => view.notify('chats/changed', {}));

  chats.listen({
    status(status) {
      if (listed.get(status.id) === listEntry(status)) return;
      listed.set(status.id, listEntry(status));
      listChanged();
    },
  });

  async function startOver(view: View, selection: Selection = {}): Promise<void> {
    const chat = await shown.showBlank(view);
    // The blank chat may have been set up before, so each part is named, even where it is missing.
    const { model, effort, mode, strategy, skill, preset, scope } = selection;
    const parts = { model, effort, mode, strategy, skill, preset };
    const before = chat.status.selection;
    if (JSON.stringify({ ...before, ...parts }) !== JSON.stringify(before)) await chat.choose(parts);
    if (JSON.stringify(scope) !== JSON.stringify(before.scope)) await chat.setScope(scope);
  }

  async function clear(chatId: string, view: View): Promise<void> {
    const chat = await chats.get(chatId);
    chat.stop();
    await startOver(view, chat.status.selection);
  }

  /** A chat without a message is listed while it holds a draft, which could not be reached otherwise. */
  async function list(): Promise<ChatSummary[]> {
    const summaries = (await chats.list()).map(async (summary) => {
      if (summary.title) return summary;
      const { text, savedAt } = await drafts.read(summary.id);
      return text.trim() ? { ...summary, title: `Draft: ${titleFor(text)}`, updatedAt: savedAt } : [];
    });
    return (await Promise.all(summaries)).flat().sort((a, b) => b.updatedAt - a.updatedAt);
  }

  async function search(query: string, signal: AbortSignal): Promise<ChatMatch[]> {
    const { findLatest } = await import('../../core/chat/search');
    const matches: ChatMatch[] = [];
    for (const { id } of await list()) {
      // One chat that cannot be read must not hide the matches in the others.
      const match = await chats
        .logOf(id)
        .then((log) => findLatest(log, query, signal))
        .catch(() => undefined);
      signal.throwIfAborted();
      if (match) matches.push({ chatId: id, ...match });
    }
    return matches;
  }

  async function remove(chatId: string): Promise<void> {
    await chats.delete(chatId);
    const view = shown.viewOf(chatId);
    if (view) await shown.showBlank(view, chatId);
    attention.forget(chatId);
    listChanged();
  }

  return {
    handlers: {
      'chats/new': (_, view) => startOver(view),
      'chats/open': ({ chatId, found }, view) => shown.show(view, chatId, found),
      'chats/open-in-editor': ({ chatId }) => shown.showInTab(chatId),
      'chats/list': list,
      'chats/search': ({ query }, view) => search(query, searches.signalFor(view)),
      'chats/rename': async ({ chatId, title }) => (await chats.get(chatId)).rename(title),
      'chats/delete': ({ chatId }) => remove(chatId),
      'chat/fork': async ({ chatId, row }, view) => shown.show(view, await chats.fork(chatId, row)),
    },
    slashCommands: [
      { name: 'new', description: 'Start a new chat', run: ({ view }) => startOver(view) },
      {
        name: 'clear',
        description: 'Start over with the same model, mode, skill and preset; this chat stays in the history',
        run: ({ chatId, view }) => clear(chatId, view),
      },
    ],
    // These are buttons in the side bar's header, so they mean its chat even while a tab is the active editor.
    commands: {
      'outrigger.newChat': async () => {
        await startOver(views.sideBar);
        await views.sideBar.reveal('view/focus-composer', {});
      },
      'outrigger.showHistory': () => views.sideBar.reveal('view/open-dialog', { name: 'history' }),
      'outrigger.openChatInEditor': async () => shown.showInTab((await shown.restore(views.sideBar)).status.id),
    },
  };
}

/** All that the list shows of a chat, which most steps of a run leave as it is. */
function listEntry({ title, activity }: ChatStatus): string {
  return JSON.stringify([title, isRunning(activity) && !waitsForUser(activity) ? 'running' : activity.kind]);
}
