import type { Chats } from '../../core/chat/chats';
import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import { setting } from '../../vscode/settings';
import type { SearchService } from './service.vscode';

/** Counted from when a chat is first shown, so that neither the window's start nor the chat's pays for the index. */
const START_DELAY_MS = 5000;

export function searchFeature(
  edits: Edits,
  chats: Chats,
  views: Views,
  disposables: { dispose(): unknown }[],
): Feature {
  let loaded: Promise<SearchService> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const load = () =>
    (loaded ??= import('./service.vscode').then((it) => it.createSearchService(edits, views, disposables)));
  const scopeOf = async (chatId: string) => (await chats.logOf(chatId)).state.selection.scope;
  views.onChange(() => {
    timer ??= setTimeout(
      async () => setting('index.inBackground') && (await load()).startInBackground(),
      START_DELAY_MS,
    );
  });
  return {
    tools: async () => [(await load()).tool],
    healthChecks: async () => (await load()).healthChecks(),
    slashCommands: [
      {
        name: 'search',
        argumentHint: 'QUERY',
        description: 'Search the workspace, without the model',
        run: ({ text, view }) => view.notify('search/show', { query: text.trim() || undefined }),
      },
    ],
    handlers: {
      'search/find': async ({ chatId, query }) => (await load()).find(await scopeOf(chatId), query),
      'search/reindex': async ({ chatId }) => (await load()).reindex(await scopeOf(chatId)),
      'search/cancel': async () => (await load()).cancel(),
      'search/open': async (passage) => (await load()).open(passage),
    },
    commands: {
      'outrigger.searchWorkspace': () => views.active().reveal('search/show', {}),
      'outrigger.reindexWorkspace': () => views.active().reveal('search/show', { reindexes: true }),
    },
    disposables: [{ dispose: () => clearTimeout(timer) }],
  };
}
