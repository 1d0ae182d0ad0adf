import type { ReactNode } from 'react';
import { counted } from '../../../../shared/amounts';
import { renderedBody, type ReviewDraft, type SubmissionCardData } from '../../../../shared/github-review';
import { Facts } from '../../../components/facts';
import { Note } from '../../../components/note';
import type { ApprovalProps, ToolCardProps } from '../../../shell/slots';
import { Link } from '../../../transcript/markdown/link';
import { Approval } from '../../../transcript/rows/approval';
import { isSame, SUMMARY, useUnsaved } from './edits';
import { Excerpt, Place } from './excerpt';
import { loadBatch, useBatch, useDraft, useIsLoaded } from './loading';
import { ExactText, listOf, LoadProblem, PullLine } from './parts';
import { DECISIONS, placeOf } from './wording';

export function SubmissionCard({ chatId, row, card, isOpen }: ToolCardProps): ReactNode {
  const { url, batch, event, commentCount, caveats = [] } = card.data as SubmissionCardData;
  return (
    <div className="pull-card">
      {url && (
        <Note kind={caveats.length > 0 ? 'warning' : 'pass'}>
          {caveats.length > 0
            ? `Submitted. ${caveats.join(' ')}`
            : `Submitted as “${DECISIONS[event]}”, with ${counted(commentCount, 'inline comment')}.`}{' '}
          <Link href={url}>Open the review</Link>
        </Note>
      )}
      {(isOpen || row.state === 'waiting') && <LoadedBatch chatId={chatId} batch={batch} />}
    </div>
  );
}

export function SubmissionApproval(props: ApprovalProps): ReactNode {
  const { draftId, revision, batch } = props.row.card!.data as SubmissionCardData;
  const place = { chatId: props.chatId, draftId };
  const isLoaded = useIsLoaded(batch);
  const { draft } = useDraft(place);
  const unsaved = useUnsaved(place);
  const parts = draft ? [{ id: SUMMARY, body: draft.summary }, ...draft.comments] : [];
  const hasUnsaved = parts.some((part) => !isSame(unsaved[part.id] ?? part, part));
  return (
    <>
      <div className="pull-card" role="status">
        {hasUnsaved && <Note kind="warning">The draft has an edit that you have not saved. It will not be sent.</Note>}
        {draft && draft.revision > revision && (
          <Note kind="warning">
            The draft has changed since. Allowing this sends nothing, and asks again with the draft as it is now.
          </Note>
        )}
      </div>
      <Approval {...props} canAllow={props.canAllow && isLoaded} />
    </>
  );
}

function LoadedBatch({ chatId, batch }: { chatId: string; batch: string }): ReactNode {
  const { draft, problem } = useBatch(chatId, batch);
  if (draft) return <Batch draft={draft} />;
  if (problem) return <LoadProblem problem={problem} retry={() => void loadBatch(chatId, batch)} />;
  return <p className="field-hint">Loading…</p>;
}

/** All that is sent, with nothing folded, clipped or rendered. */
function Batch({ draft: { pull, event, summary, comments, policy, evidence } }: { draft: ReviewDraft }): ReactNode {
  return (
    <>
      <PullLine pull={pull} />
      <Facts facts={{ Decision: DECISIONS[event], HEAD: pull.head, Comments: `${comments.length}` }} />
      <div className="diff" role="group" aria-label="Summary to send">
        <div className="diff-header">Summary</div>
        {summary ? <ExactText text={summary} /> : <p className="diff-remark">None</p>}
      </div>
      {comments.map((comment) => (
        <div key={comment.id} className="diff" role="group" aria-label={`Comment to send on ${placeOf(comment)}`}>
          <div className="diff-header">
            <Place anchor={comment} />
          </div>
          <Excerpt anchor={comment} />
          <ExactText text={renderedBody(comment)} />
          <div className="diff-remark">
            <Facts facts={{ Hunk: comment.hunkDigest, 'Rests on': comment.evidence.join('; ') || undefined }} />
          </div>
        </div>
      ))}
      <Facts
        facts={{
          Guidance: listOf(policy.map(({ label, digest }) => ({ label: `${label} (${digest.slice(0, 12)})` }))),
          Evidence: listOf(evidence),
        }}
      />
    </>
  );
}
