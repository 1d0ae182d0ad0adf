import type { PendingRevision } from '../../../../shared/contract/refine';
import type { Chats } from '../../../core/chat/chats';
import type { Edits } from '../../../core/edits/edits';
import type { Feature, SlashCommand } from '../../../core/feature';
import type { Storage } from '../../../core/log/storage';
import type { View, Views } from '../../../core/views';
import type { Catalog } from '../catalog';
import type { Refinements } from './refinements';

interface Parts {
  chats: Chats;
  edits: Edits;
  storage: Storage;
  views: Pick<Views, 'all'>;
  documents: {
    showDiff(title: string, before: string, after: string, extension: string): Promise<void>;
    showPlainText(name: string, text: string, extension: string): Promise<void>;
  };
  catalog(): Promise<Catalog>;
}

export function refineFeature({ chats, edits, storage, views, documents, catalog }: Parts): Feature {
  let pending: PendingRevision | undefined;
  let loaded: Promise<Refinements> | undefined;
  const load = async () =>
    new (await import('./refinements')).Refinements({
      edits,
      storage,
      catalog: await catalog(),
      showDiff: (title, before, after) => documents.showDiff(title, before, after, 'md'),
      onPending(revision) {
        pending = revision && { id: revision.id, skill: revision.skill };
        for (const view of views.all()) view.notify('refine/pending', { pending });
      },
    });
  const refinements = () => (loaded ??= load());
  const showHistory = (view: View) => view.notify('view/open-dialog', { name: 'revisions' });

  const preview: SlashCommand['run'] = async ({ chatId, text, view }) => {
    if (!text.trim()) return showHistory(view);
    const revision = await (await refinements()).preview(await chats.get(chatId), text);
    if (revision) view.notify('view/announce', { text: `Revision ${revision.id} is ready, and its diff is open.` });
  };
  const apply = async (chatId: string, id: string) => (await refinements()).apply(await chats.get(chatId), id);
  const discard = async () => (await refinements()).discard();
  const rollBack = async (chatId: string, id: string) => (await refinements()).rollBack(await chats.get(chatId), id);

  return {
    handlers: {
      'refine/pending': () => pending,
      async 'refine/history'() {
        const { revisions, problem } = await (await refinements()).history.read();
        return {
          revisions: revisions.map(({ before: _before, after: _after, ...rest }) => rest),
          problem: problem?.message,
        };
      },
      'refine/show-diff': async ({ id }) => (await refinements()).showDiff(id),
      async 'refine/show-records'() {
        const { revisions } = await (await refinements()).history.read();
        await documents.showPlainText(
          'Skill revisions',
          JSON.stringify({ version: 1, revisions }, undefined, 2),
          'json',
        );
      },
      'refine/discard': discard,
      'refine/apply': ({ chatId, id }) => apply(chatId, id),
      'refine/rollback': ({ chatId, id }) => rollBack(chatId, id),
    },
    slashCommands: [
      {
        name: 'refine',
        description: 'Preview a correction to a skill',
        argumentHint: 'SKILL CORRECTION',
        run: preview,
      },
      {
        name: 'refine preview',
        description: 'The same, for a skill of any name',
        argumentHint: 'SKILL CORRECTION',
        run: preview,
      },
      {
        name: 'refine apply',
        description: 'Review and apply the preview',
        argumentHint: 'ID',
        run: ({ chatId, text }) => apply(chatId, text.trim()),
      },
      { name: 'refine discard', description: 'Discard the preview', run: discard },
      { name: 'refine history', description: 'List the revisions of skills', run: ({ view }) => showHistory(view) },
      {
        name: 'refine rollback',
        description: 'Review and undo a revision',
        argumentHint: 'ID',
        run: async ({ chatId, text, view }) => (await rollBack(chatId, text.trim())) || showHistory(view),
      },
    ],
  };
}
