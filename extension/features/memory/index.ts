import type { Feature } from '../../core/feature';
import type { View } from '../../core/views';
import type { Memory } from './memory';
import type { MemoryParts } from './parts';

export function memoryFeature(parts: MemoryParts): Feature {
  let loaded: Promise<Memory> | undefined;
  const load = () => (loaded ??= import('./memory').then(({ Memory }) => new Memory(parts)));
  const queries = new WeakMap<View, string>();
  return {
    contextSources: [
      async (query) => (query.contextFrom > 0 || parts.settings().coversAllChats ? (await load()).recall(query) : []),
    ],
    handlers: {
      'memory/start': (_, view) => ({ query: queries.get(view) ?? '', allChats: parts.settings().coversAllChats }),
      'memory/search': async (params) => (await load()).search(params),
    },
    slashCommands: [
      {
        name: 'search chat',
        description: 'Find earlier messages by their words',
        argumentHint: 'QUERY',
        run({ text, view }) {
          queries.set(view, text.trim());
          view.notify('view/open-dialog', { name: 'chat-search' });
        },
      },
    ],
    quotes: {
      deletedAmong: async (ids) => (await load()).quotes.deletedAmong(ids),
      read: async (quote) => (await load()).quotes.read(quote),
    },
    disposables: [{ dispose: async () => (await loaded)?.dispose() }],
  };
}
