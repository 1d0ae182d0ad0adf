import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { counted } from '../../../shared/amounts';
import type { Decision, Review } from '../../../shared/permissions';
import { Button } from '../../components/button';
import '../../components/fields.css';

interface ReviewActionsProps {
  review: Review;
  fileCount: number;
  /** Absent for a change that no model proposed. */
  comment?: string;
  isBusy: boolean;
  onComment(comment: string): void;
  onDecide(decision: Decision): void;
}

export function ReviewActions(props: ReviewActionsProps): ReactNode {
  const { review, fileCount, comment, isBusy, onComment, onDecide } = props;
  const { rejectedFiles, rejectedHunks } = review;
  const leftOut = [
    rejectedFiles.length > 0 && counted(rejectedFiles.length, 'file'),
    rejectedHunks.length > 0 && counted(rejectedHunks.length, 'hunk'),
  ].filter(Boolean);

  // These controls go when the call ends elsewhere, and the focus must stay in the dialog.
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const actions = ref.current!;
    return () => {
      if (!document.hasFocus() || !actions.contains(document.activeElement)) return;
      actions.parentElement?.querySelector<HTMLElement>('[role=tree]')?.focus();
    };
  }, []);

  return (
    <div ref={ref} className="review-actions">
      {comment !== undefined && (
        <textarea
          className="text-input"
          aria-label="Comment for the model"
          placeholder="Comment for the model"
          rows={1}
          value={comment}
          onChange={(event) => onComment(event.target.value)}
        />
      )}
      {leftOut.length > 0 && <span className="review-left-out">{`Without ${leftOut.join(' and ')}`}</span>}
      <div className="dialog-buttons">
        <Button secondary disabled={isBusy} onClick={() => onDecide({ allowed: false })}>
          Reject all
        </Button>
        {comment !== undefined && (
          <Button
            secondary
            disabled={isBusy || !comment.trim()}
            onClick={() => onDecide({ allowed: false, revises: true })}
          >
            Revise
          </Button>
        )}
        <Button
          disabled={isBusy || rejectedFiles.length === fileCount}
          onClick={() => onDecide({ allowed: true, review })}
        >
          Apply
        </Button>
      </div>
    </div>
  );
}
