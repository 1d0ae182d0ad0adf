import * as z from 'zod';
import { messageOf } from '../../../../../shared/errors';
import type { Tool, ToolContext } from '../../../../core/tool';
import { Courier } from '../drafts/delivery';
import type { StoredDraft } from '../drafts/format';
import { draftOutput } from './draft-output';
import { draftId, offset, SPECIALTY, type Kit } from './kit';

const schema = z.object({ draftId, offset });

export function showTool(kit: Kit): Tool<z.infer<typeof schema>> {
  return {
    name: 'github_review/show',
    description: 'Get a pull request review draft exactly as it is now, with the user’s edits.',
    schema,
    specialty: SPECIALTY,
    effect: 'read',
    prepare: async (input) => ({
      title: 'Show the review draft',
      async run(context) {
        const stored = await kit.store.get(context.chatId, input.draftId);
        const notes: string[] = [];
        const draft = await settled(kit, stored, context).catch((error: unknown) => {
          notes.push(`The pull request’s reviews could not be read. ${messageOf(error)}`);
          return stored;
        });
        if (stored.delivery && !draft.delivery) notes.push('The review that was sent is not on the pull request.');
        return draftOutput(draft, context, notes, input.offset);
      },
    }),
  };
}

/** A draft whose submission got no answer, once GitHub has been asked for it. Any other, as it is. */
export async function settled({ parts, store }: Kit, draft: StoredDraft, context: ToolContext): Promise<StoredDraft> {
  if (draft.attempts.length === 0) return draft;
  const courier = new Courier(store, context.chatId, await parts.connect('read', context.signal));
  return courier.settle(draft, await courier.reviewsOf(draft));
}
