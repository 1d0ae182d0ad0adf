import { memo, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Change, DraftComment, ReviewDraft, ReviewEvent } from '../../../../shared/github-review';
import { Remark } from '../../../components/diff/file-parts';
import { IconButton } from '../../../components/icon-button';
import { Note } from '../../../components/note';
import { RowSelect } from '../../../components/row-select';
import { useWork } from '../../../components/use-work';
import { Editor } from './editor';
import { keepUnsaved, sendEdit, SUMMARY, type Unsaved, type Wording } from './edits';
import { Excerpt, Place, replacedText, Replacement } from './excerpt';
import type { DraftPlace } from './loading';
import { ExactText } from './parts';
import { DECISIONS, placeOf } from './wording';

interface PartProps {
  place: DraftPlace;
  unsaved?: Unsaved;
  isLocked: boolean;
}

/** Opens the part's editor unless it is open, and goes there. */
function edit(
  { currentTarget }: MouseEvent,
  { place, unsaved }: PartProps,
  part: string,
  { body, suggestion, changed }: Wording & { changed: Change },
): void {
  if (!unsaved) flushSync(() => keepUnsaved(place, part, { body, suggestion, revision: changed.revision }));
  const box = currentTarget.closest('.diff')?.querySelector('textarea');
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
}

export function Summary({ draft, ...props }: PartProps & { draft: ReviewDraft }): ReactNode {
  const { unsaved, isLocked } = props;
  const opener = useRef<HTMLButtonElement>(null);
  const saved = { body: draft.summary, changed: draft.summaryChanged };
  const shown = saved.body ? <ExactText text={saved.body} /> : <p className="diff-remark">None</p>;
  return (
    <div className="diff" role="group" aria-label="Review summary">
      <div className="diff-header">
        <span className="diff-path">Summary</span>
        {!isLocked && (
          <IconButton
            ref={opener}
            icon="edit"
            label="Edit summary"
            onClick={(event) => edit(event, props, SUMMARY, saved)}
          />
        )}
      </div>
      {unsaved ? (
        <Editor {...props} part={SUMMARY} saved={saved} unsaved={unsaved} opener={opener}>
          {shown}
        </Editor>
      ) : (
        shown
      )}
    </div>
  );
}

/** Memoized, so that a key typed in one comment draws no other. */
export const Comment: (props: PartProps & { comment: DraftComment }) => ReactNode = memo(({ comment, ...props }) => {
  const { place, unsaved, isLocked } = props;
  const { id, body, suggestion, evidence, isOmitted, isOutdated, changed } = comment;
  const opener = useRef<HTMLButtonElement>(null);
  const work = useWork();

  function toggleOmitted(): void {
    const send = () => sendEdit(place, changed.revision, { kind: 'omit', id, isOmitted: !isOmitted });
    work.start(send, isOmitted ? 'Comment restored' : 'Comment omitted');
  }

  const shown = (
    <>
      {body && <ExactText text={body} />}
      {suggestion !== undefined && <Replacement anchor={comment} suggestion={suggestion} />}
    </>
  );
  return (
    <div
      className={isOmitted ? 'diff pull-omitted' : 'diff'}
      role="group"
      aria-label={`${isOmitted ? 'Omitted comment' : 'Comment'} on ${placeOf(comment)}`}
    >
      <div className="diff-header">
        <Place anchor={comment} />
        <span className="diff-action">{isOmitted ? `${id}, omitted` : id}</span>
        {!isLocked && !isOmitted && (
          <IconButton
            ref={opener}
            icon="edit"
            label="Edit comment"
            onClick={(event) => edit(event, props, id, comment)}
          />
        )}
        {!isLocked && !isOutdated && !unsaved && (
          <IconButton
            icon={isOmitted ? 'discard' : 'close'}
            label={isOmitted ? 'Restore comment' : 'Omit comment'}
            onClick={toggleOmitted}
          />
        )}
      </div>
      {work.problem && <Note kind="error">{work.problem}</Note>}
      {!isOmitted && <Excerpt anchor={comment} />}
      {unsaved && (
        <Editor {...props} part={id} saved={comment} unsaved={unsaved} replaced={replacedText(comment)} opener={opener}>
          {shown}
        </Editor>
      )}
      {!unsaved && (isOmitted ? <ExactText text={body} /> : shown)}
      {isOutdated && <Remark icon="warning">Its lines are no longer in the pull request.</Remark>}
      {!isOmitted && evidence.length > 0 && <Remark icon="references">Rests on: {evidence.join('; ')}</Remark>}
    </div>
  );
});

export function Decision({ place, draft }: { place: DraftPlace; draft: ReviewDraft }): ReactNode {
  const work = useWork();
  const [unsent, setUnsent] = useState<ReviewEvent>();
  const latest = useRef(draft.event);

  /** Each arrow key makes a choice, faster than one is saved. The last one counts. */
  function choose(event: ReviewEvent): void {
    setUnsent((latest.current = event));
    work.start(async () => {
      try {
        for (let sent; sent !== latest.current;) {
          sent = latest.current;
          await sendEdit(place, draft.revision, { kind: 'event', event: sent });
        }
      } finally {
        setUnsent(undefined);
      }
    });
  }

  return (
    <>
      <div className="pull-controls">
        <span aria-hidden>Decision</span>
        <RowSelect
          label="Decision"
          options={Object.entries(DECISIONS).map(([value, label]) => ({ value: value as ReviewEvent, label }))}
          value={unsent ?? draft.event}
          onChange={choose}
        />
      </div>
      {work.problem && <Note kind="error">{work.problem}</Note>}
    </>
  );
}
