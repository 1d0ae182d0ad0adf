import { useRef, useState, type MouseEvent, type ReactNode } from 'react';
import { Button } from '../../components/button';
import '../../components/fields.css';
import { pressedKey } from '../../components/keys';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

interface ApprovalProps {
  chatId: string;
  index: number;
  /** Nobody can allow a change that they cannot see. */
  canAllow: boolean;
}

export function Approval({ chatId, index, canAllow }: ApprovalProps): ReactNode {
  const group = useRef<HTMLDivElement>(null);
  const [reason, setReason] = useState('');
  const [isSent, setSent] = useState(false);

  function decide(allowed: boolean): void {
    if (isSent) return;
    setSent(true);
    // These controls are about to go. The focus stays with their row, and never passes to the next approval.
    group.current?.closest('article')?.focus({ preventScroll: true });
    const given = allowed ? undefined : reason.trim() || undefined;
    rpc.request('chat/decide', { chatId, row: index, allowed, reason: given }).catch((error: unknown) => {
      setSent(false);
      reportProblem(error);
    });
  }

  return (
    <div ref={group} className="approval" role="group" aria-label="Approval" onClickCapture={ignoreRepeatedClick}>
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
  );
}

/** The second half of a double click can land on the next approval, which takes this one's place. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}
