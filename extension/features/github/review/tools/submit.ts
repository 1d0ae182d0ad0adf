import * as z from 'zod';
import type { Card } from '../../../../../shared/cards';
import {
  deliveryCaveats,
  SUBMISSION_CARD,
  type ReviewEvent,
  type SubmissionCardData,
} from '../../../../../shared/github-review';
import { deniedResult } from '../../../../core/agent/prompts';
import type { Tool, ToolContext, ToolOutput } from '../../../../core/tool';
import { isFailure } from '../../connection/errors';
import { assertSameServer, Courier, includedComments, whyOutOfDate, whyStale } from '../drafts/delivery';
import { reviewDraft, type StoredDraft } from '../drafts/format';
import { labelOf, readPull, targetNamed, targetOf } from '../reading/pull';
import { refusal } from '../refusal';
import { commentCount, WAY_ON } from './draft-output';
import { DEADLINE_MS, draftId, SPECIALTY, type Kit } from './kit';

const CAUTION = 'This posts the review on GitHub in your name.';
const RETRY_CAUTION = 'An earlier attempt may have arrived. It is sent only if the pull request does not list it yet.';
const EDITED_CAUTION = 'The draft changed after it was shown, so nothing was sent. This is the draft as it is now.';
const TITLES: Record<ReviewEvent, string> = {
  COMMENT: 'Submit a review of',
  APPROVE: 'Submit an approval of',
  REQUEST_CHANGES: 'Submit a request for changes to',
};

const schema = z.object({ draftId });

/** One revision, as it is put to the user. */
interface Proposal {
  draft: StoredDraft;
  title: string;
  card: Card & { data: SubmissionCardData };
}

export function submitTool(kit: Kit): Tool<z.infer<typeof schema>> {
  return {
    name: 'github_review/submit',
    description: 'Post a pull request review draft on GitHub as one review, when the user wants that. It always asks.',
    schema,
    specialty: SPECIALTY,
    effect: 'write',
    async prepare(input, context) {
      const proposal = await propose(kit, input.draftId, context);
      for (const caution of cautionsOn(proposal.draft)) context.caution(caution);
      const { title, card } = proposal;
      return { title, card, deadlineMs: DEADLINE_MS, run: (running) => submit(kit, proposal, running) };
    },
  };
}

function cautionsOn({ attempts }: StoredDraft): string[] {
  return attempts.length > 0 ? [CAUTION, RETRY_CAUTION] : [CAUTION];
}

async function propose(
  { parts, store }: Kit,
  id: string | undefined,
  { chatId, blobs }: ToolContext,
): Promise<Proposal> {
  const draft = await store.get(chatId, id);
  const { revision, pull, event, delivery } = draft;
  if (delivery?.state === 'submitted') throw new Error(`This review has been submitted already: ${delivery.url}`);
  assertSameServer(draft, parts.server());
  if (event !== 'APPROVE' && !draft.summary.trim()) throw new Error('GitHub needs a summary for this review. Add one.');
  const unsettled = (await store.list(chatId)).find(
    (other) => other.id !== draft.id && other.pull.url === pull.url && other.delivery?.state === 'unknown',
  );
  if (unsettled) {
    throw refusal(
      `The draft ${unsettled.id} may have reached this pull request.`,
      'First look with github_review_show.',
    );
  }
  const comments = includedComments(draft);
  const batch = await blobs.put(JSON.stringify(reviewDraft.parse({ ...draft, comments, delivery: undefined })));
  const data = { draftId: draft.id, revision, pull, event, batch, commentCount: comments.length };
  return { draft, title: `${TITLES[event]} ${labelOf(pull)}`, card: { kind: SUBMISSION_CARD, data } };
}

async function submit(kit: Kit, first: Proposal, context: ToolContext): Promise<ToolOutput> {
  for (let approved = first; ;) {
    const output = await send(kit, approved, context);
    if (output) return output;
    approved = await propose(kit, approved.draft.id, context);
    const { title, card } = approved;
    const caution = [EDITED_CAUTION, ...cautionsOn(approved.draft)].join(' ');
    const { allowed, reason } = await context.ask({ title, card, caution });
    if (!allowed) return { outcome: 'denied', content: deniedResult(reason), card };
  }
}

/** Undefined when the draft has been edited since it was shown. */
async function send(kit: Kit, proposal: Proposal, context: ToolContext): Promise<ToolOutput | undefined> {
  const { parts, store, snapshots } = kit;
  const { chatId, signal } = context;
  const { draft } = proposal;
  if ((await store.get(chatId, draft.id)).revision !== draft.revision) return undefined;

  const connection = await parts.connect('write', signal);
  const courier = new Courier(store, chatId, connection);
  const [reviews, login] = await Promise.all([courier.reviewsOf(draft), courier.login()]);
  const earlier = await courier.settle(draft, reviews);
  if (earlier.delivery)
    return outputOf(proposal, earlier, 'An earlier attempt had arrived, so nothing was sent again.');

  const pull = await readPull(connection, targetNamed(draft.pull));
  const staleReason = whyOutOfDate(draft, pull) ?? whyStale(draft, await snapshots.fresh(connection, pull));
  if (staleReason) {
    await store.update(chatId, draft.id, (current) => void (current.staleReason = staleReason));
    const cause = `Nothing was submitted. ${staleReason} The draft is kept.`;
    throw pull.state === 'open' ? refusal(cause, WAY_ON) : new Error(cause);
  }
  signal.throwIfAborted();
  try {
    const posted = await courier.post(draft, targetOf(pull), login, reviews);
    return posted.delivery && outputOf(proposal, posted, `Submitted as ${draft.event}, with ${commentCount(draft)}.`);
  } catch (error) {
    if (!isFailure(error, 'unknown-outcome')) throw error;
    const content = `${error.message} github_review_show looks for it among the pull request’s reviews.`;
    return { outcome: 'failed', content, summary: 'The review may have been posted: check the pull request' };
  }
}

function outputOf({ card, draft }: Proposal, { delivery }: StoredDraft, news: string): ToolOutput {
  const url = delivery?.state === 'submitted' ? delivery.url : undefined;
  const caveats = deliveryCaveats({ delivery, revision: draft.revision });
  const summary = [news, ...caveats].join(' ');
  return {
    content: `${summary} Revision ${delivery?.revision} of ${draft.id} is on ${labelOf(draft.pull)}: ${url}`,
    summary,
    card: { ...card, data: { ...card.data, url, caveats } },
  };
}
