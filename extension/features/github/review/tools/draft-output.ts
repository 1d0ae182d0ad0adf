import { counted } from '../../../../../shared/amounts';
import {
  deliveryCaveats,
  DRAFT_CARD,
  renderedBody,
  type Change,
  type DraftCardData,
  type DraftComment,
  type ReviewDraft,
} from '../../../../../shared/github-review';
import { estimateTokens } from '../../../../../shared/tokens';
import type { ToolContext, ToolOutput } from '../../../../core/tool';
import { placeLabel } from '../drafts/anchors';
import { includedComments } from '../drafts/delivery';
import { pageOf, passage, type Line } from '../reading/passages';
import { labelOf } from '../reading/pull';
import { resultRoom } from './kit';

const CONTINUATION_TOKENS = 50;

export const WAY_ON: string =
  'Read the changes with github_review_context, then call github_review_revise with moveToHead.';

/** The exact draft, for the model and as a card. `notes` come first. */
export function draftOutput(draft: ReviewDraft, context: ToolContext, notes: string[], offset: number = 0): ToolOutput {
  const { id, revision, pull } = draft;
  const start = [
    ...notes,
    `Draft ${id}, revision ${revision}, of a review of ${labelOf(pull)} at ${pull.head}. ${standingOf(draft)}`,
  ].join('\n');
  const { text, next } = pageOf(
    linesOf(draft),
    offset,
    resultRoom(context) - estimateTokens(start) - CONTINUATION_TOKENS,
  );
  const more = next === undefined ? '' : `\n[There is more: call github_review_show with offset ${next}.]`;
  const data: DraftCardData = { draftId: id, revision, pull };
  return {
    content: `${start}\n\n${text}${more}`,
    summary: `${labelOf(pull)}, ${commentCount(draft)}`,
    card: offset === 0 ? { kind: DRAFT_CARD, data } : undefined,
  };
}

export function commentCount(draft: ReviewDraft): string {
  const { length } = includedComments(draft);
  return counted(length, 'comment');
}

function standingOf({ delivery, staleReason, revision }: ReviewDraft): string {
  if (delivery?.state === 'submitted') {
    const caveats = deliveryCaveats({ delivery, revision });
    return [`Revision ${delivery.revision} was submitted: ${delivery.url}`, ...caveats].join(' ');
  }
  if (delivery) return 'It was sent, and whether it arrived is unknown.';
  return staleReason ? `It is out of date. ${staleReason}` : 'It is local, and the user can edit it in its card.';
}

function linesOf(draft: ReviewDraft): Line[] {
  return [
    ...passage(`## Decision: ${draft.event}${byUser(draft.eventChanged)}`),
    ...passage(`## Summary${byUser(draft.summaryChanged)}`, draft.summary),
    ...draft.comments.flatMap(commentLines),
    ...passage('## Guidance', draft.policy.map(({ kind, label }) => `${kind}: ${label}`).join('\n')),
    ...passage('## Evidence', draft.evidence.map(({ kind, label }) => `${kind}: ${label}`).join('\n')),
  ];
}

function commentLines(comment: DraftComment): Line[] {
  const { id, isOmitted, isOutdated, hunkDigest, changed } = comment;
  const outdated = isOutdated && 'outdated: its lines changed, so to keep it give it a line and omit: false';
  const facts = [`hunk ${hunkDigest.slice(0, 12)}`, isOmitted && 'omitted', outdated].filter(Boolean).join(', ');
  return passage(`## ${id}: ${placeLabel(comment)} (${facts})${byUser(changed)}`, renderedBody(comment));
}

function byUser({ by, revision }: Change): string {
  return by === 'user' ? ` [set by the user in revision ${revision}]` : '';
}
