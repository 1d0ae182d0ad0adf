import * as z from 'zod';
import { renderedBody, type DraftComment, type ReviewDraft } from '../../../../../shared/github-review';
import { isFailure, GitHubError } from '../../connection/errors';
import { call } from '../../connection/replies';
import type { Connection } from '../../parts';
import { readReviews, type PostedReview } from '../reading/conversation';
import { pullParameters, shortSha, stateOf, targetNamed, type Pull, type Snapshot, type Target } from '../reading/pull';
import { hasHunk } from './anchors';
import type { Attempt, StoredDraft } from './format';
import type { DraftStore } from './store';

const MOST_REVIEWS = 3000;
const STATES = { COMMENT: 'COMMENTED', APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED' };

export function includedComments({ comments }: ReviewDraft): DraftComment[] {
  return comments.filter(({ isOmitted }) => !isOmitted);
}

export function assertSameServer({ apiUrl }: StoredDraft, connection: Pick<Connection, 'apiUrl'>): void {
  if (apiUrl === connection.apiUrl) return;
  throw new Error(`This draft was written for ${apiUrl}, and outrigger.github.apiUrl names another server now.`);
}

export function whyOutOfDate({ pull: pinned }: ReviewDraft, pull: Pull): string | undefined {
  if (pull.state !== 'open') return `The pull request is ${stateOf(pull)}.`;
  if (pull.head.sha === pinned.head) return undefined;
  return `The pull request’s HEAD moved from ${shortSha(pinned.head)} to ${shortSha(pull.head.sha)}.`;
}

export function whyStale(draft: ReviewDraft, snapshot: Snapshot): string | undefined {
  const changed = includedComments(draft).filter((comment) => !hasHunk(snapshot, comment));
  const ofHunks = changed.length > 0 ? `The diff changed under ${changed.map(({ id }) => id).join(', ')}.` : undefined;
  return whyOutOfDate(draft, snapshot.pull) ?? ofHunks;
}

/**
 * Sends a chat's drafts, and never one that is known to have arrived. Chromium resends a request by itself when a reused
 * connection ends with no reply, so an answer may be that to a second copy: the reviews are read after each one.
 */
export class Courier {
  constructor(
    private readonly store: DraftStore,
    private readonly chatId: string,
    private readonly connection: Connection,
  ) {}

  async reviewsOf(draft: StoredDraft): Promise<PostedReview[]> {
    assertSameServer(draft, this.connection);
    const { items, isTruncated } = await readReviews(this.connection, targetNamed(draft.pull), MOST_REVIEWS);
    if (isTruncated)
      throw new Error(`With over ${MOST_REVIEWS} reviews, it cannot be told whether this one was posted.`);
    return items;
  }

  /** Looks for what earlier attempts may have posted. They stay on record, since a review can show up late. */
  async settle(draft: StoredDraft, reviews: PostedReview[]): Promise<StoredDraft> {
    // Of attempts that look alike, the latest is the likely one: the review was not there when that left.
    for (const attempt of draft.attempts.toReversed()) {
      const posted = await this.outcomesOf(attempt, reviews);
      if (posted.length > 0) return this.markSubmitted(draft, attempt, posted);
    }
    if (draft.delivery?.state !== 'unknown') return draft;
    return this.store.update(this.chatId, draft.id, (current) => {
      // A call beside this one may have found it meanwhile.
      if (current.delivery?.state === 'unknown') current.delivery = undefined;
    });
  }

  async login(): Promise<string> {
    return (await call(this.connection, 'GET /user', {}, z.object({ login: z.string() }))).login;
  }

  /** Returns the draft unsent when it is no longer the revision that is given. */
  async post(draft: StoredDraft, target: Target, login: string, reviews: PostedReview[]): Promise<StoredDraft> {
    const { id, revision, event, summary, pull } = draft;
    const at = new Date().toISOString();
    const attempt = {
      revision,
      at,
      login,
      event,
      summary,
      head: pull.head,
      earlierReviews: reviews.map((one) => one.id),
    };
    const claimed = await this.store.update(this.chatId, id, (current) => {
      if (current.delivery) throw new Error('This review is being submitted already.');
      if (current.revision !== revision) return;
      current.delivery = { state: 'unknown', revision, at };
      current.attempts.push(attempt);
    });
    if (claimed.revision !== revision) return claimed;

    const comments = includedComments(draft).map(wireComment);
    const review = { ...pullParameters(target), commit_id: pull.head, event, body: summary, comments };
    const route = 'POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews';
    const answer = await call(this.connection, route, review, z.object({ id: z.int() })).catch((error: unknown) => {
      if (error instanceof GitHubError && !isFailure(error, 'unknown-outcome')) return error;
      throw error;
    });
    const found = await this.reviewsOf(draft)
      .then((now) => this.outcomesOf(attempt, now))
      .catch(() => undefined);
    if (answer instanceof GitHubError && !found?.length) {
      await this.store.update(this.chatId, id, (current) => {
        current.delivery = undefined;
        // A first copy may have passed the limit that refused the second, and still show up.
        if (found && answer.kind !== 'rate-limit') current.attempts.pop();
      });
      throw answer;
    }
    const posted = [...new Set([...(answer instanceof GitHubError ? [] : [answer.id]), ...(found ?? [])])];
    // It is posted, whether or not that can be stored. The attempt is on record, so the next look finds it.
    return this.markSubmitted(draft, attempt, posted).catch(() => submitted(claimed, attempt, posted));
  }

  /** The ids of the reviews that it made. Another draft's review can have the same summary. */
  private async outcomesOf(attempt: Attempt, reviews: PostedReview[]): Promise<number[]> {
    const drafts = await this.store.list(this.chatId);
    const taken = drafts.flatMap(({ delivery }) => (delivery?.state === 'submitted' ? delivery.reviewId : []));
    return reviews.filter((review) => isOutcomeOf(attempt, review) && !taken.includes(review.id)).map(({ id }) => id);
  }

  private markSubmitted({ id }: StoredDraft, attempt: Attempt, reviewIds: number[]): Promise<StoredDraft> {
    return this.store.update(this.chatId, id, (current) => void submitted(current, attempt, reviewIds));
  }
}

function submitted(draft: StoredDraft, { revision, at }: Attempt, reviewIds: number[]): StoredDraft {
  const reviewId = reviewIds[0]!;
  const url = `${draft.pull.url}#pullrequestreview-${reviewId}`;
  const copies = reviewIds.length > 1 ? reviewIds.length : undefined;
  draft.delivery = { state: 'submitted', revision, at, reviewId, url, copies };
  draft.staleReason = undefined;
  draft.attempts = [];
  return draft;
}

function isOutcomeOf(attempt: Attempt, { id, user, commit_id: commit, state, body }: PostedReview): boolean {
  const plain = (text: string) => text.replace(/\s+/g, ' ').trim();
  return (
    !attempt.earlierReviews.includes(id) &&
    user?.login === attempt.login &&
    commit === attempt.head &&
    [STATES[attempt.event], 'DISMISSED'].includes(state) &&
    plain(body ?? '') === plain(attempt.summary)
  );
}

function wireComment(comment: DraftComment): object {
  const { path, side, startLine, line } = comment;
  const range = startLine < line && { start_line: startLine, start_side: side };
  return { path, body: renderedBody(comment), line, side, ...range };
}
