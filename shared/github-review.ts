import { fenceFor } from './literal-text';

export const DRAFT_CARD: string = 'github-review-draft';
export const SUBMISSION_CARD: string = 'github-review-submission';

export const LONGEST_TEXT: number = 60_000;

export type ReviewEvent = 'COMMENT' | 'APPROVE' | 'REQUEST_CHANGES';

/** As GitHub names them: `LEFT` is the old text, and `RIGHT` the new. */
export type Side = 'LEFT' | 'RIGHT';

export interface ReviewedPull {
  /** OWNER/REPO. */
  repository: string;
  number: number;
  title: string;
  url: string;
  /** The commit that the review is pinned to. */
  head: string;
}

/** An added line has no `oldLine`, and a removed one no `newLine`. */
export interface PatchLine {
  oldLine?: number;
  newLine?: number;
  text: string;
  /** `text` is only the start of a very long line. */
  isCut?: boolean;
}

/** The last change to one part of a draft. */
export interface Change {
  revision: number;
  by: 'user' | 'agent';
}

/** Where a comment stands in the diff. */
export interface Anchor {
  path: string;
  side: Side;
  /** The same as `line` for a single line. */
  startLine: number;
  line: number;
  hunkDigest: string;
  /** Its lines, with a few of the hunk's lines around them. */
  excerpt: PatchLine[];
}

export interface DraftComment extends Anchor {
  id: string;
  body: string;
  /** The exact text that replaces its lines. An empty one deletes them. */
  suggestion?: string;
  /** What the comment rests on, in the agent's words. */
  evidence: string[];
  isOmitted: boolean;
  /** Its lines are gone from the pinned commit. It stays omitted until the agent gives it new ones. */
  isOutdated: boolean;
  changed: Change;
}

/** Guidance that the review was written under. */
export interface PolicySource {
  kind: 'human-guide' | 'agent-guide' | 'agents-md' | 'skill' | 'generic';
  /** Such as "src/AGENTS.md at 1a2b3c4". */
  label: string;
  digest: string;
}

export interface EvidenceReference {
  kind: 'pull-request' | 'patch' | 'conversation' | 'checks' | 'agent';
  label: string;
}

type Delivery =
  /** It left, and no answer is known. The next submit looks at the pull request's reviews first. */
  | { state: 'unknown'; revision: number; at: string }
  /** `copies` is how often GitHub has it, where that is more than once. */
  | { state: 'submitted'; revision: number; at: string; reviewId: number; url: string; copies?: number };

export interface ReviewDraft {
  id: string;
  /** Goes up with every edit. */
  revision: number;
  pull: ReviewedPull;
  event: ReviewEvent;
  eventChanged: Change;
  summary: string;
  summaryChanged: Change;
  comments: DraftComment[];
  policy: PolicySource[];
  evidence: EvidenceReference[];
  /** Why the last submit was refused, until the agent moves the draft to the new HEAD. It can still be edited. */
  staleReason?: string;
  /** With one, the draft takes no edits. */
  delivery?: Delivery;
}

/** One edit in the card. A `suggestion` of null removes it. */
export type DraftEdit =
  | { kind: 'summary'; summary: string }
  | { kind: 'event'; event: ReviewEvent }
  | { kind: 'comment'; id: string; body: string; suggestion?: string | null }
  | { kind: 'omit'; id: string; isOmitted: boolean };

export interface EditOutcome {
  draft: ReviewDraft;
  /** The agent changed the same part meanwhile, so nothing was saved. The same edit on `draft.revision` overrules it. */
  isConflict: boolean;
}

/** The data of a `DRAFT_CARD`, which shows the draft as it is now. */
export interface DraftCardData {
  draftId: string;
  pull: ReviewedPull;
  /** The draft's, when the card was made. */
  revision: number;
}

/** The data of a `SUBMISSION_CARD`, which shows one revision and never changes. */
export interface SubmissionCardData extends DraftCardData {
  event: ReviewEvent;
  commentCount: number;
  /** The blob that holds that revision, without its omitted comments. */
  batch: string;
  /** Of the review, once it is posted. */
  url?: string;
  /** How what GitHub got differs from the batch. */
  caveats?: string[];
}

/** A comment as GitHub gets it. The fence is longer than any run of backticks within it. */
export function renderedBody({ body, suggestion }: Pick<DraftComment, 'body' | 'suggestion'>): string {
  if (suggestion === undefined) return body;
  const fence = fenceFor(suggestion);
  const block = `${fence}suggestion\n${suggestion === '' ? '' : `${suggestion}\n`}${fence}`;
  return body.trim() ? `${body}\n\n${block}` : block;
}

/** How what GitHub has differs from a submitted draft. Empty when it does not. */
export function deliveryCaveats({ delivery, revision }: Pick<ReviewDraft, 'delivery' | 'revision'>): string[] {
  if (delivery?.state !== 'submitted') return [];
  return [
    delivery.revision < revision && 'An earlier attempt arrived, without the later edits.',
    delivery.copies &&
      `It was posted ${delivery.copies} times, as a broken connection can cause: check the pull request.`,
  ].filter((caveat) => typeof caveat === 'string');
}

export function isWithin({ side, startLine, line }: Anchor, { oldLine, newLine }: PatchLine): boolean {
  const number = side === 'LEFT' ? oldLine : newLine;
  return number !== undefined && number >= startLine && number <= line;
}
