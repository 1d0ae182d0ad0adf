import * as z from 'zod';
import { messageOf } from '../../../../../shared/errors';
import { LONGEST_TEXT, type Change, type DraftComment, type ReviewDraft } from '../../../../../shared/github-review';
import { shortSha, type Snapshot } from '../reading/pull';
import { refusal } from '../refusal';
import { anchorAt, commentedText, followed, placeLabel } from './anchors';
import { side } from './format';
import { assertSound, commentOf, isUnseen, reword } from './rules';

const MOST_COMMENTS = 100;
const PROBLEMS_NAMED = 10;

const text = z.string().max(LONGEST_TEXT);
const evidence = z.array(z.string().max(300)).max(20).optional();

const newComment = z.object({
  path: z.string(),
  line: z.int().positive().describe('The last line that it is about, as numbered in the patch'),
  startLine: z.int().positive().optional().describe('The first line of a range within one hunk'),
  side: side.optional().describe('RIGHT (the default) for R lines, LEFT for L lines'),
  body: text,
  suggestion: text.optional().describe('The exact code that replaces those lines, without a fence or a final newline'),
  evidence: evidence.describe('What it rests on, such as files, checks or guides'),
});

const commentEdit = newComment.partial().extend({
  id: z.string(),
  suggestion: text.nullish().describe('null removes it'),
  omit: z.boolean().optional().describe('true leaves it out of the review, false restores it'),
});

export const revisionArguments = z.object({
  summary: text.optional().describe('The review’s own text, in Markdown'),
  comments: z
    .array(commentEdit)
    .max(MOST_COMMENTS)
    .optional()
    .describe('Changes to comments: only the fields that change'),
  add: z.array(newComment).max(MOST_COMMENTS).optional(),
  evidence: evidence.describe('What the review as a whole rests on'),
});
export type Revision = z.infer<typeof revisionArguments>;
type CommentEdit = z.infer<typeof commentEdit>;

function movesComment({ path, line, startLine, side: onSide }: CommentEdit): boolean {
  return [path, line, startLine, onSide].some((value) => value !== undefined);
}

export function needsDiff({ comments = [], add = [] }: Revision): boolean {
  return add.length > 0 || comments.some(movesComment);
}

/** The parts that a revision would overwrite, though the user has changed them since the agent looked. */
export function conflictsOf(draft: ReviewDraft, revision: Revision & { event?: string }, seen: number): string[] {
  const touched: [string, Change | undefined][] = [
    ['the decision', revision.event === undefined ? undefined : draft.eventChanged],
    ['the summary', revision.summary === undefined ? undefined : draft.summaryChanged],
    ...(revision.comments ?? []).map(({ id }): [string, Change] => [id, commentOf(draft, id).changed]),
  ];
  return touched.filter(([, change]) => change && isUnseen(change, seen, 'agent')).map(([name]) => name);
}

/** Changes the draft in place, and throws with every comment's problem at once. `snapshot` is there if it `needsDiff`. */
export function applyRevision(draft: ReviewDraft, revision: Revision, snapshot: Snapshot | undefined): void {
  const changed: Change = { revision: draft.revision, by: 'agent' };
  const problems: string[] = [];
  function attempt(name: string, step: () => DraftComment): void {
    try {
      assertSound(step());
    } catch (error) {
      problems.push(`${name}: ${messageOf(error)}`);
    }
  }

  if (revision.summary !== undefined) [draft.summary, draft.summaryChanged] = [revision.summary, changed];
  for (const edit of revision.comments ?? []) {
    attempt(`Comment ${edit.id}`, () => Object.assign(edited(commentOf(draft, edit.id), edit, snapshot), { changed }));
  }
  for (const {
    path,
    line,
    startLine = line,
    side: onSide = 'RIGHT',
    body,
    suggestion,
    evidence: given = [],
  } of revision.add ?? []) {
    const place = { path, side: onSide, startLine, line };
    attempt(`The comment on ${placeLabel(place)}`, () => {
      const [id, anchor] = [`c${draft.comments.length + 1}`, anchorAt(snapshot!, place)];
      const comment = {
        id,
        ...anchor,
        body,
        suggestion,
        evidence: given,
        isOmitted: false,
        isOutdated: false,
        changed,
      };
      draft.comments.push(comment);
      return comment;
    });
  }
  if (draft.comments.length > MOST_COMMENTS) problems.push(`A draft can have ${MOST_COMMENTS} comments.`);
  if (problems.length > 0) {
    const more = problems.length > PROBLEMS_NAMED ? [`And ${problems.length - PROBLEMS_NAMED} more.`] : [];
    const advice = ['Mend this, and call again:', ...problems.slice(0, PROBLEMS_NAMED), ...more].join('\n');
    throw refusal('The draft was not saved, since some comments are not valid.', advice);
  }
  const commit = shortSha(draft.pull.head);
  addEvidence(draft, [
    { kind: 'pull-request', label: `${draft.pull.url} at ${commit}` },
    ...draft.comments
      .filter(({ isOutdated }) => !isOutdated)
      .map(({ path }) => ({ kind: 'patch' as const, label: `${path} at ${commit}` })),
    ...(revision.evidence ?? []).map((label) => ({ kind: 'agent' as const, label })),
  ]);
}

function edited(comment: DraftComment, edit: CommentEdit, snapshot: Snapshot | undefined): DraftComment {
  if (movesComment(edit)) {
    const { path = comment.path, side: onSide = comment.side, line = comment.line } = edit;
    const startLine = edit.startLine ?? edit.line ?? comment.startLine;
    const anchor = anchorAt(snapshot!, { path, side: onSide, startLine, line });
    const keepsSuggestion = comment.suggestion !== undefined && edit.suggestion === undefined;
    if (keepsSuggestion && commentedText(anchor) !== commentedText(comment)) {
      throw new Error('Its suggestion was written for other code. Give the suggestion for the new lines, or null.');
    }
    Object.assign(comment, anchor, { isOutdated: false });
  }
  reword(comment, edit);
  comment.isOmitted = edit.omit ?? comment.isOmitted;
  comment.evidence = edit.evidence ?? comment.evidence;
  return comment;
}

export function addEvidence({ evidence: known }: ReviewDraft, references: ReviewDraft['evidence']): void {
  for (const reference of references) {
    if (!known.some(({ kind, label }) => kind === reference.kind && label === reference.label)) known.push(reference);
  }
}

/** Pins a draft to the diff as it is now. No text is lost, and a decision on other code is not carried over. */
export function moveToSnapshot(draft: ReviewDraft, snapshot: Snapshot): void {
  const { sha } = snapshot.pull.head;
  if (sha !== draft.pull.head || draft.staleReason) {
    [draft.event, draft.eventChanged] = ['COMMENT', { revision: draft.revision, by: 'agent' }];
  }
  draft.pull.head = sha;
  draft.staleReason = undefined;
  for (const comment of draft.comments) {
    const anchor = followed(snapshot, comment);
    Object.assign(comment, anchor, anchor ? { isOutdated: false } : { isOutdated: true, isOmitted: true });
  }
}
