import * as z from 'zod';
import type { Change } from '../../../../../shared/github-review';
import type { Tool, ToolContext, ToolOutput } from '../../../../core/tool';
import type { StoredDraft } from '../drafts/format';
import { applyRevision, revisionArguments } from '../drafts/revision';
import { policyOf, readGuidance } from '../reading/guidance';
import { labelOf, reviewedPull, shortSha, stateOf } from '../reading/pull';
import { resolveTarget, startReading, targetArguments } from '../reading/target';
import { refusal } from '../refusal';
import { unresolved } from './context';
import { askDecision, eventArgument } from './decision';
import { draftOutput } from './draft-output';
import { DEADLINE_MS, SPECIALTY, type Kit } from './kit';

const { summary, add, evidence } = revisionArguments.shape;
const schema = targetArguments.extend({
  head: z
    .string()
    .regex(/^[\da-f]{7,64}$/i)
    .describe('The head commit that you read, from github_review_context'),
  summary: summary.unwrap().describe('The review’s own text, in Markdown'),
  event: eventArgument,
  comments: add,
  evidence,
});
type Input = z.infer<typeof schema>;

export function previewTool(kit: Kit): Tool<Input> {
  return {
    name: 'github_review/preview',
    description:
      'Draft a pull request review with inline comments and suggestions, for the user to read and edit. Nothing goes to GitHub.',
    schema,
    specialty: SPECIALTY,
    effect: 'read',
    prepare: async (input) => ({
      title: 'Draft a review',
      deadlineMs: DEADLINE_MS,
      run: (context) => preview(kit, input, context),
    }),
  };
}

async function preview({ parts, store, snapshots }: Kit, input: Input, context: ToolContext): Promise<ToolOutput> {
  const { chatId } = context;
  const reading = await startReading(parts, context);
  const found = await resolveTarget(reading, input);
  if ('candidates' in found) return { ...unresolved(reading, found.candidates), outcome: 'failed' };
  const { connection } = reading;
  const pull = reviewedPull(connection, found.pull);
  if (found.pull.state !== 'open') throw new Error(`${labelOf(pull)} is ${stateOf(found.pull)}, so no draft was made.`);
  if (!pull.head.startsWith(input.head.toLowerCase())) {
    const cause = `The HEAD of ${labelOf(pull)} is ${shortSha(pull.head)}, not ${shortSha(input.head)}`;
    throw refusal(`${cause}, so no draft was made.`, 'Read it again with github_review_context.');
  }

  const snapshot = await snapshots.of(connection, found.pull);
  const made: Change = { revision: 1, by: 'agent' };
  const draft: StoredDraft = {
    id: `review-${crypto.randomUUID().slice(0, 6)}`,
    revision: 1,
    pull,
    event: 'COMMENT',
    eventChanged: made,
    summary: input.summary,
    summaryChanged: made,
    comments: [],
    policy: [],
    evidence: await store.evidenceRead(chatId, pull),
    apiUrl: connection.apiUrl,
    attempts: [],
  };
  applyRevision(draft, { add: input.comments, evidence: input.evidence }, snapshot);
  draft.policy = policyOf(await readGuidance(reading, snapshot));

  const choice = input.event && input.event !== 'COMMENT' ? await askDecision(context, pull, input.event) : undefined;
  if (choice?.event) [draft.event, draft.eventChanged] = [choice.event, { revision: 1, by: 'user' }];
  const earlier = (await store.list(chatId)).findLast((one) => one.pull.url === pull.url && !one.delivery);
  context.signal.throwIfAborted();
  await store.add(chatId, draft);
  const notes = [
    choice?.note,
    earlier && `The earlier draft ${earlier.id} is kept apart, with any edits of the user’s.`,
  ];
  return draftOutput(
    draft,
    context,
    notes.filter((note) => note !== undefined),
  );
}
