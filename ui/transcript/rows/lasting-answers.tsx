import { useEffect, useId, useState, type ReactNode } from 'react';
import type { Result } from '../../../shared/contract';
import type { Decision } from '../../../shared/permissions';
import type { ToolRow } from '../../../shared/rows';
import { Button } from '../../components/button';
import { Note } from '../../components/note';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

interface LastingAnswersProps {
  chatId: string;
  row: ToolRow;
  canAllow: boolean;
  isSent: boolean;
  decide(allowed: boolean, remember: Decision['remember']): void;
}

/** The answers that also hold for a tool's later calls. It offers none that would have no effect. */
export function LastingAnswers({ chatId, row, canAllow, isSent, decide }: LastingAnswersProps): ReactNode {
  const { tool, caution } = row;
  const hintId = useId();
  const [standing, setStanding] = useState<Result<'permissions/standing'>>();
  useEffect(() => {
    const load = () => void rpc.request('permissions/standing', { chatId, tool }).then(setStanding, reportProblem);
    load();
    return rpc.on('permissions/changed', load);
  }, [chatId, tool]);

  if (!standing) return null;
  if (standing.problem) return <Note kind="warning">{standing.problem.message} No rule can be saved for now.</Note>;
  const isAlwaysAsked = standing.rule === 'ask';
  const cannotAllow = isSent || !canAllow;
  return (
    <div className="approval-lasting" role="group" aria-labelledby={hintId}>
      <p id={hintId} className="field-hint">
        {caution && 'A call like this can only be allowed once. '}
        For this and later calls of {tool}
        {isAlwaysAsked && ', in place of your Always ask rule'}:
      </p>
      <div className="button-row">
        {!caution && !isAlwaysAsked && (
          <Button secondary disabled={cannotAllow} onClick={() => decide(true, 'chat')}>
            Allow for this chat
          </Button>
        )}
        {!caution && (
          <Button secondary disabled={cannotAllow} onClick={() => decide(true, 'always')}>
            Always allow
          </Button>
        )}
        <Button secondary disabled={isSent} onClick={() => decide(false, 'always')}>
          Always deny
        </Button>
      </div>
    </div>
  );
}
