import { lazy, useState, type ReactNode } from 'react';
import type { Decision } from '../../../shared/permissions';
import { Button } from '../../components/button';
import '../../components/fields.css';
import { pressedKey } from '../../components/keys';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';
import { useDecision } from '../../components/use-decision';
import { Boundary } from '../../shell/boundary';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { ApprovalProps } from '../../shell/slots';
import './approval.css';

const LastingAnswers = lazy(async () => ({ default: (await import('./lasting-answers')).LastingAnswers }));

export function Approval({ chatId, index, row, canAllow }: ApprovalProps): ReactNode {
  const { group, isSent, send } = useDecision(chatId, index);
  const [reason, setReason] = useState('');
  const [showsMore, setShowsMore] = useState(false);

  function decide(allowed: boolean, remember?: Decision['remember']): void {
    send({ allowed, reason: allowed ? undefined : reason.trim() || undefined, remember });
  }

  return (
    <div {...group} className="approval" role="group" aria-label="Approval">
      {row.caution && <Note kind="warning">{row.caution}</Note>}
      <div className="button-row">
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
          placeholder="Why deny? (optional)"
          value={reason}
          onChange={(event) => setReason(event.target.value)}
          onKeyDown={(event) => pressedKey(event) === 'Enter' && reason.trim() && decide(false)}
        />
      </div>
      <div className="approval-links">
        {!row.byUser && !row.midway && (
          <LinkButton aria-expanded={showsMore} onClick={() => setShowsMore(!showsMore)}>
            More choices
          </LinkButton>
        )}
        <LinkButton onClick={() => rpc.request('permissions/review', { chatId, row: index }).catch(reportProblem)}>
          Review full context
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
