import type { ChangedFile } from './git-objects';
import { LONGEST_BODY, onPull } from './pulls';
import type { LineComment, Pull, Review } from './pulls-state';
import { type Call, ok, paged, refusal, type Routes } from './route';

const STATES = { COMMENT: 'COMMENTED', APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED' } as const;

interface NewReview {
  commit_id?: string;
  /** Without one, the review is pending. */
  event?: keyof typeof STATES;
  body?: string;
  comments?: LineComment[];
}

/** The hunk that shows this line. */
function hunkAt({ patch = '' }: Partial<ChangedFile> = {}, line: number, side = 'RIGHT'): string | undefined {
  return patch.split(/\n(?=@@ )/).find((hunk) => {
    const [, start, length = 1] =
      (side === 'LEFT' ? /^@@ -(\d+)(?:,(\d+))?/ : /^@@ \S+ \+(\d+)(?:,(\d+))?/).exec(hunk) ?? [];
    return line >= Number(start) && line < Number(start) + Number(length);
  });
}

function commentFault(files: ChangedFile[], comment: LineComment): string | undefined {
  const { path, body, line, side, start_line, start_side } = comment;
  const file = files.find(({ filename }) => filename === path);
  if (!file) return 'Path could not be resolved';
  if (!body.trim()) return 'Body can’t be blank';
  if (body.length > LONGEST_BODY) return `Body is too long (maximum is ${LONGEST_BODY} characters)`;
  const hunk = hunkAt(file, line, side);
  if (!hunk) return 'Line could not be resolved';
  if (start_line === undefined) return undefined;
  if (hunkAt(file, start_line, start_side) !== hunk) return 'The start line must be part of the same hunk as the line.';
  const isSameSide = (start_side ?? 'RIGHT') === (side ?? 'RIGHT');
  return isSameSide && start_line >= line ? 'The start line must precede the end line.' : undefined;
}

/** As on GitHub, an earlier commit of the pull request is accepted: only the client can refuse a stale review. */
function reviewFault(pull: Pull, { user, body: review }: Call<NewReview>): string | undefined {
  const { commit_id = pull.headSha, event, body = '', comments = [] } = review;
  if (!pull.repository.commitsBetween(pull.baseSha, pull.headSha).includes(commit_id))
    return 'The commitOID is not part of the pull request';
  if (pull.reviews.some(({ author, state }) => author === user?.login && state === 'PENDING'))
    return 'User can only have one pending review per pull request';
  if (user?.login === pull.author && event === 'APPROVE') return 'Can not approve your own pull request';
  if (user?.login === pull.author && event === 'REQUEST_CHANGES')
    return 'Can not request changes on your own pull request';
  if (event && event !== 'APPROVE' && !body.trim()) return `A body is required for ${event}`;
  if (body.length > LONGEST_BODY) return `Body is too long (maximum is ${LONGEST_BODY} characters)`;
  const files = pull.files(commit_id);
  return comments.map((comment) => commentFault(files, comment)).find(Boolean);
}

function reviewReply({ htmlUrl }: Pull, { id, author, state, body, commit, at }: Review): object {
  return {
    id,
    html_url: `${htmlUrl}#pullrequestreview-${id}`,
    user: { login: author },
    state,
    body,
    commit_id: commit,
    submitted_at: state === 'PENDING' ? undefined : at,
  };
}

function commentReply(pull: Pull, review: Review, comment: LineComment, index: number): object {
  const { path, body, line, side = 'RIGHT', start_line, start_side } = comment;
  const hunkIn = (commit: string) =>
    hunkAt(
      pull.files(commit).find(({ filename }) => filename === path),
      line,
      side,
    );
  const hunk = hunkIn(review.commit);
  const id = review.id * 1000 + index;
  return {
    id,
    pull_request_review_id: review.id,
    html_url: `${pull.htmlUrl}#discussion_r${id}`,
    user: { login: review.author },
    path,
    body,
    side,
    start_side,
    diff_hunk: hunk ?? '',
    commit_id: pull.headSha,
    original_commit_id: review.commit,
    original_line: line,
    original_start_line: start_line,
    // An outdated comment has only its original place.
    ...(hunk === hunkIn(pull.headSha) && { line, start_line }),
  };
}

export const reviewsRoutes: Routes = {
  'pulls/create-review': onPull((pull, call: Call<NewReview | undefined>) => {
    const { body: given = {}, user } = call;
    const fault = reviewFault(pull, { ...call, body: given });
    if (fault) return refusal(422, 'Unprocessable Entity', { errors: [fault] });
    const { event, body, comments, commit_id: commit } = given;
    const state = event ? STATES[event] : 'PENDING';
    return ok(reviewReply(pull, pull.review({ author: user?.login, state, body, comments, commit })));
  }),

  'pulls/list-reviews': onPull((pull, call) => {
    const visible = pull.reviews.filter(({ state, author }) => state !== 'PENDING' || author === call.user?.login);
    return paged(call, visible, (page) => page.map((review) => reviewReply(pull, review)));
  }),

  'pulls/list-review-comments': onPull((pull, call) => {
    const replies = pull.reviews
      .filter(({ state }) => state !== 'PENDING')
      .flatMap((review) => review.comments.map((comment, index) => commentReply(pull, review, comment, index)));
    return paged(call, call.params.direction === 'desc' ? replies.toReversed() : replies);
  }),
};
