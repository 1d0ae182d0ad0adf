import type { Feature } from '../../core/feature';
import type { Model } from '../../core/model';
import type { View } from '../../core/views';
import type { Memory } from './memory';
import type { MemoryParts } from './parts';
import { isQuote } from './quote-mark';

export interface MemoryFeature extends Feature {
  /** Every model must pass through here, which puts other chats' excerpts in place of their references. */
  quoting(model: Model): Model;
}

export function memoryFeature(parts: MemoryParts): MemoryFeature {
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
    quoting: (model) => ({
      ...model,
      async *stream(request, signal) {
        const messages = request.messages.some(isQuote) && (await (await load()).quotes.fillIn(request.messages));
        yield* model.stream(messages ? { ...request, messages } : request, signal);
      },
    }),
    disposables: [{ dispose: async () => (await loaded)?.dispose() }],
  };
}
