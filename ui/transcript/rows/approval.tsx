import { lazy, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import type { Decision } from '../../../shared/permissions';
import type { ToolRow } from '../../../shared/rows';
import { Button } from '../../components/button';
import '../../components/fields.css';
import { pressedKey } from '../../components/keys';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';
import { Boundary } from '../../shell/boundary';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { RowProps } from '../../shell/slots';
import './approval.css';

const LastingAnswers = lazy(async () => ({ default: (await import('./lasting-answers')).LastingAnswers }));

interface ApprovalProps extends RowProps<ToolRow> {
  /** Nobody can allow a change that they cannot see. */
  canAllow: boolean;
}

export function Approval({ chatId, index, row, canAllow }: ApprovalProps): ReactNode {
  const group = useRef<HTMLDivElement>(null);
  const [reason, setReason] = useState('');
  const [isSent, setSent] = useState(false);
  const [showsMore, setShowsMore] = useState(false);

  function decide(allowed: boolean, remember?: Decision['remember']): void {
    if (isSent) return;
    setSent(true);
    // These controls are about to go. The focus stays with their row, and never passes to the next approval.
    group.current?.closest('article')?.focus({ preventScroll: true });
    const given = allowed ? undefined : reason.trim() || undefined;
    rpc.request('chat/decide', { chatId, row: index, allowed, reason: given, remember }).catch((error: unknown) => {
      setSent(false);
      reportProblem(error);
    });
  }

  return (
    <div ref={group} className="approval" role="group" aria-label="Approval" onClickCapture={ignoreRepeatedClick}>
      {row.caution && <Note kind="warning">{row.caution}</Note>}
      <div className="approval-buttons">
        <Button disabled={isSent || !canAllow} onClick={() => decide(true)}>
          Allow once
        </Button>
        <Button secondary disabled={isSent} onClick={() => decide(false)}>
          Deny
        </Button>
        <input
          type="text"
          className="text-input"
          aria-label="Reason for denying"
          placeholder="Reason for denying (optional)"
          value={reason}
          onChange={(event) => setReason(event.target.value)}
          onKeyDown={(event) => pressedKey(event) === 'Enter' && reason.trim() && decide(false)}
        />
      </div>
      <div className="approval-links">
        {!row.byUser && (
          <LinkButton aria-expanded={showsMore} onClick={() => setShowsMore(!showsMore)}>
            More choices
          </LinkButton>
        )}
        <LinkButton onClick={() => rpc.request('permissions/review', { chatId, row: index }).catch(reportProblem)}>
          Review Full Context
        </LinkButton>
      </div>
      {showsMore && (
        <Boundary name="These choices">
          <LastingAnswers chatId={chatId} row={row} canAllow={canAllow} isSent={isSent} decide={decide} />
        </Boundary>
      )}
    </div>
  );
}

/** The second half of a double click can land on the next approval, which takes this one's place. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}
