import * as z from 'zod';
import type { Tool, ToolContext, ToolOutput } from '../../../../core/tool';
import { assertSameServer, whyOutOfDate } from '../drafts/delivery';
import type { StoredDraft } from '../drafts/format';
import {
  addEvidence,
  applyRevision,
  conflictsOf,
  moveToSnapshot,
  needsDiff,
  revisionArguments,
} from '../drafts/revision';
import { assertEditable } from '../drafts/rules';
import { policyOf, readGuidance } from '../reading/guidance';
import { readPull, reviewedPull, targetNamed } from '../reading/pull';
import { startReading } from '../reading/target';
import { refusal } from '../refusal';
import { askDecision, eventArgument, type Choice } from './decision';
import { draftOutput, WAY_ON } from './draft-output';
import { DEADLINE_MS, draftId, SPECIALTY, type Kit } from './kit';
import { settled } from './show';

const schema = revisionArguments.extend({
  draftId,
  revision: z.int().positive().describe('The draft’s revision as you last saw it'),
  event: eventArgument,
  moveToHead: z.boolean().optional().describe('First move the draft to the pull request’s new HEAD'),
});
type Input = z.infer<typeof schema>;

/** Carries the draft that the model has not seen. */
class Conflict extends Error {
  constructor(
    readonly draft: StoredDraft,
    parts: string[],
  ) {
    super(
      `Nothing was saved: the user has since changed ${parts.join(', ')}. Keep their edits, and revise this revision.`,
    );
  }
}

export function reviseTool(kit: Kit): Tool<Input> {
  return {
    name: 'github_review/revise',
    description: 'Change a pull request review draft: edit, omit, restore or add comments. Nothing goes to GitHub.',
    schema,
    specialty: SPECIALTY,
    effect: 'read',
    prepare: async (input) => ({
      title: 'Revise the review draft',
      deadlineMs: DEADLINE_MS,
      run: (context) =>
        revise(kit, input, context).catch((error: unknown): ToolOutput => {
          if (!(error instanceof Conflict)) throw error;
          const summary = 'Not revised: you have edited that part';
          return { ...draftOutput(error.draft, context, [error.message]), outcome: 'failed', summary };
        }),
    }),
  };
}

async function revise(kit: Kit, input: Input, context: ToolContext): Promise<ToolOutput> {
  const { store } = kit;
  const before = await settled(kit, await store.get(context.chatId, input.draftId), context);
  assertEditable(before);
  const { snapshot, move } = await readDiff(kit, before, input, context);

  function apply(draft: StoredDraft, choice?: Choice): void {
    assertEditable(draft);
    if (input.revision > draft.revision) throw new Error(`The draft is only at revision ${draft.revision}.`);
    if (draft.pull.head !== before.pull.head)
      throw refusal('Another call has moved the draft.', 'Read it, and try again.');
    const conflicts = conflictsOf(draft, input, input.revision);
    if (conflicts.length > 0) throw new Conflict(draft, conflicts);
    const revision = ++draft.revision;
    move?.(draft);
    applyRevision(draft, input, snapshot);
    if (choice?.event) [draft.event, draft.eventChanged] = [choice.event, { revision, by: 'user' }];
    else if (input.event === 'COMMENT') [draft.event, draft.eventChanged] = ['COMMENT', { revision, by: 'agent' }];
  }

  // The user is asked only about a revision that would be taken.
  const trial = structuredClone(before);
  apply(trial);
  const choice =
    input.event && input.event !== trial.event ? await askDecision(context, trial.pull, input.event) : undefined;
  context.signal.throwIfAborted();
  const after = await store.update(context.chatId, before.id, (draft) => apply(draft, choice));
  const notes = choice ? [choice.note] : [];
  if (move && before.event !== after.event && !choice?.event && input.event !== 'COMMENT') {
    notes.push(`The decision ${before.event} was about other code, so the user must choose it again.`);
  }
  return draftOutput(after, context, notes);
}

/** Text alone is revised without the network. */
async function readDiff({ parts, store, snapshots }: Kit, draft: StoredDraft, input: Input, context: ToolContext) {
  if (!input.moveToHead && !needsDiff(input)) return {};
  const reading = await startReading(parts, context);
  const { connection } = reading;
  assertSameServer(draft, connection);
  const pull = await readPull(connection, targetNamed(draft.pull));
  const outOfDate = whyOutOfDate(draft, pull);
  if (pull.state !== 'open') throw new Error(`${outOfDate} Nothing was saved.`);
  if (!input.moveToHead) {
    if (outOfDate) throw refusal(`${outOfDate} Nothing was saved, and the draft is kept.`, WAY_ON);
    return { snapshot: await snapshots.of(connection, pull) };
  }

  const snapshot = await snapshots.fresh(connection, pull);
  const policy = policyOf(await readGuidance(reading, snapshot));
  const evidence = await store.evidenceRead(context.chatId, reviewedPull(connection, pull));
  function move(moved: StoredDraft): void {
    moveToSnapshot(moved, snapshot);
    addEvidence(moved, evidence);
    moved.policy.push(...policy.filter((one) => moved.policy.every(({ digest }) => digest !== one.digest)));
  }
  return { snapshot, move };
}
