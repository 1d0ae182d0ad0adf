import type { CompactionMode } from '../../../shared/compaction';
import type { Selection } from '../../../shared/models';
import type { Chats } from '../../core/chat/chats';
import type { Feature, SlashCommand } from '../../core/feature';
import type { ModelLimits } from '../../core/model';

export interface Parts {
  chats: Chats;
  mode(): CompactionMode;
  /** Throws when no model is set up. */
  limitsOf(selection: Selection): ModelLimits;
}

/** Compaction by hand, and the inspector. The loop itself compacts when the window fills. */
export function compactionFeature(parts: Parts): Feature {
  const command = (name: string, description: string, isReviewed: boolean): SlashCommand => ({
    name,
    description,
    run: async (call) => (await import('./by-hand')).compactByHand(parts.chats, call, isReviewed),
  });
  return {
    slashCommands: [
      command('compact', 'Summarize older messages, to free the model’s context', false),
      command('compact review', 'Check and correct the summary, then compact', true),
      {
        name: 'compact inspect',
        description: 'Show what the model gets in place of older messages',
        run: ({ view }) => view.notify('view/open-dialog', { name: 'checkpoint' }),
      },
    ],
    handlers: {
      'compaction/inspect': async ({ chatId, row }) => (await import('./inspect')).inspect(parts, chatId, row),
    },
  };
}
