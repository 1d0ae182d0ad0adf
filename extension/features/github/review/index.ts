import type { ContextSource } from '../../../core/context-source';
import type { Feature } from '../../../core/feature';
import type { DraftStore } from './drafts/store';
import { draftsName, type ReviewParts } from './parts';

export function pullReviewFeature(parts: ReviewParts): Feature {
  let loaded: Promise<DraftStore> | undefined;
  const store = () => (loaded ??= import('./drafts/store').then(({ DraftStore }) => new DraftStore(parts)));
  const card = () => import('./drafts/card');
  const editedChats = new Set<string>();

  const userEdits: ContextSource = async ({ chatId, question }) => {
    if (!editedChats.has(chatId) && question === undefined) return [];
    try {
      return (await parts.storage.read(`${draftsName(chatId)}.json`))
        ? await (await card()).editNotes(await store(), chatId)
        : [];
    } catch {
      // The review tools and the card report it. The rest of the chat goes on.
      return [];
    }
  };

  return {
    tools: async () => (await import('./tools')).reviewTools(parts, await store()),
    contextSources: [userEdits],
    handlers: {
      'github-review/draft': async ({ chatId, draftId }) => (await store()).get(chatId, draftId),
      'github-review/batch': async ({ chatId, batch }) => (await card()).readBatch(parts, chatId, batch),
      async 'github-review/edit'(request) {
        editedChats.add(request.chatId);
        return (await card()).editInCard(await store(), request);
      },
    },
  };
}
