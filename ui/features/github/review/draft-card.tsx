import { useMemo, useState, type MouseEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { counted } from '../../../../shared/amounts';
import { deliveryCaveats, type DraftCardData, type ReviewDraft } from '../../../../shared/github-review';
import { Facts } from '../../../components/facts';
import { LinkButton } from '../../../components/link-button';
import { Note } from '../../../components/note';
import type { ToolCardProps } from '../../../shell/slots';
import { Link } from '../../../transcript/markdown/link';
import { Comment, Decision, Summary } from './draft-parts';
import { SUMMARY, useUnsaved } from './edits';
import { loadDraft, useDraft, type DraftPlace } from './loading';
import { listOf, LoadProblem, PullLine } from './parts';
import { DECISIONS } from './wording';

const FIRST_COMMENTS = 10;

/** Every card of a draft shows it as it is now. One that a later card has replaced is folded. */
export function DraftCard({ chatId, card }: ToolCardProps): ReactNode {
  const { draftId, pull, revision } = card.data as DraftCardData;
  const place = useMemo(() => ({ chatId, draftId }), [chatId, draftId]);
  const { draft, problem } = useDraft(place);
  const [hasFocus, setHasFocus] = useState(false);
  const [isUnfolded, setUnfolded] = useState<boolean>();
  const isReplaced = draft !== undefined && isRevisedAfter(draft, revision);
  // It is never taken from under the user's hands.
  if (isReplaced && isUnfolded === undefined) setUnfolded(hasFocus);

  return (
    <div className="pull-card" onFocus={() => setHasFocus(true)} onBlur={() => setHasFocus(false)}>
      {problem && <LoadProblem problem={problem} retry={() => void loadDraft(place)} />}
      {isReplaced && (
        <p className="field-hint">
          The agent has revised this draft since.{' '}
          <LinkButton aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
            Current draft
          </LinkButton>
        </p>
      )}
      {(!isReplaced || isUnfolded) && (
        <>
          <PullLine pull={draft?.pull ?? pull} />
          {draft ? <Draft place={place} draft={draft} /> : !problem && <p className="field-hint">Loading…</p>}
        </>
      )}
    </div>
  );
}

function isRevisedAfter({ eventChanged, summaryChanged, comments }: ReviewDraft, revision: number): boolean {
  const changes = [eventChanged, summaryChanged, ...comments.map(({ changed }) => changed)];
  return changes.some((change) => change.by === 'agent' && change.revision > revision);
}

function Draft({ place, draft }: { place: DraftPlace; draft: ReviewDraft }): ReactNode {
  const unsaved = useUnsaved(place);
  const { comments, delivery } = draft;
  const isLocked = delivery !== undefined;
  const omitted = comments.filter(({ isOmitted }) => isOmitted).length;
  const [shownCount, setShownCount] = useState(FIRST_COMMENTS);
  // A comment with words of the user's waiting in it is never out of sight.
  const lastEdited = comments.findLastIndex(({ id }) => unsaved[id]);
  if (lastEdited >= shownCount) setShownCount(lastEdited + 1);

  function showAll({ currentTarget }: MouseEvent): void {
    const before = currentTarget.previousElementSibling;
    flushSync(() => setShownCount(Infinity));
    before?.nextElementSibling?.querySelector<HTMLElement>('button, [tabindex]')?.focus();
  }

  return (
    <>
      <Standing draft={draft} />
      <Facts
        facts={{
          Commit: draft.pull.head.slice(0, 7),
          Comments: `${comments.length - omitted}${omitted > 0 ? `, and ${omitted} omitted` : ''}`,
          Guidance: listOf(draft.policy),
          Decision: isLocked ? DECISIONS[draft.event] : undefined,
        }}
      />
      {!isLocked && <Decision place={place} draft={draft} />}
      <Summary place={place} draft={draft} unsaved={unsaved[SUMMARY]} isLocked={isLocked} />
      {comments.slice(0, shownCount).map((comment) => (
        <Comment key={comment.id} place={place} comment={comment} unsaved={unsaved[comment.id]} isLocked={isLocked} />
      ))}
      {shownCount < comments.length && (
        <LinkButton onClick={showAll}>Show {counted(comments.length - shownCount, 'more comment')}</LinkButton>
      )}
    </>
  );
}

function Standing({ draft: { delivery, revision, staleReason } }: { draft: ReviewDraft }): ReactNode {
  if (delivery?.state === 'submitted') {
    const caveats = deliveryCaveats({ delivery, revision });
    return (
      <Note kind={caveats.length > 0 ? 'warning' : 'pass'}>
        {['Submitted.', ...caveats].join(' ')} <Link href={delivery.url}>Open the review</Link>
      </Note>
    );
  }
  if (delivery) {
    return (
      <Note kind="warning">
        Sent, and not confirmed by GitHub, so it may be posted. Submitting again looks for it first.
      </Note>
    );
  }
  if (staleReason)
    return (
      <Note kind="warning">
        Not submitted. {staleReason} While it is open, the agent can move this draft to its latest commit.
      </Note>
    );
  return <Note kind="info">A draft. Nothing is on GitHub until you allow its submission.</Note>;
}
