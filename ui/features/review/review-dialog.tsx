import { useEffect, useId, useState, type ReactNode } from 'react';
import { counted } from '../../../shared/amounts';
import { messageOf } from '../../../shared/errors';
import type { Decision } from '../../../shared/permissions';
import type { ToolRow } from '../../../shared/rows';
import { Dialog } from '../../components/dialog';
import { Counts } from '../../components/diff/file-parts';
import { IconButton } from '../../components/icon-button';
import { announce } from '../../components/live-region';
import { Note } from '../../components/note';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { reviewOf, toggle, useChoices, type Choices } from './choices';
import { DiffTree } from './diff-tree';
import { ReviewActions } from './review-actions';
import { useProposal } from './use-proposal';
import './review-dialog.css';

const AMENDED = 'The proposal was changed in the editor. Check your choices.';
const ENDINGS: Partial<Record<ToolRow['state'], string>> = {
  running: 'This is being applied.',
  completed: 'This was applied.',
  denied: 'This was rejected, so nothing changed.',
  cancelled: 'This was cancelled.',
  failed: 'This failed.',
};

export function ReviewDialog({ chatId, row = 0, close }: DialogProps): ReactNode {
  const { call, proposal, isStale, hasWaited, problem: loadProblem } = useProposal(chatId, row);
  const [choices, setChoices] = useChoices(chatId, row);
  const [folded, setFolded] = useState<ReadonlySet<number>>(new Set());
  const [problem, setProblem] = useState<string>();
  const [isSent, setSent] = useState(false);
  const keysId = useId();

  const { id = '', files = [] } = proposal ?? {};
  const isWaiting = call?.state === 'waiting';
  const isAmended = proposal && isWaiting && (choices.proposal ?? id) !== id;
  const ending = call && ENDINGS[call.state];
  const news = isAmended ? AMENDED : ending && `${hasWaited ? 'The call no longer waits. ' : ''}${ending}`;
  useEffect(() => {
    if (news && hasWaited && !isSent) announce(news);
  }, [news, hasWaited, isSent]);

  function choose(change: Partial<Choices>): void {
    setChoices(change);
    const { rejected, comment } = { ...choices, ...change };
    // The card and the diff editor can answer too, so the host has to know.
    const review = Object.keys(rejected).length > 0 ? reviewOf(id, files, rejected) : undefined;
    rpc
      .request('review/draft', { chatId, row, review, reason: comment.trim() || undefined })
      .catch((error: unknown) => setProblem(messageOf(error)));
  }

  function decide(decision: Decision): void {
    setSent(true);
    setProblem(undefined);
    const reason = choices.comment.trim() || undefined;
    rpc.request('chat/decide', { chatId, row, reason, ...decision }).then(close, (error: unknown) => {
      setSent(false);
      setProblem(messageOf(error));
    });
  }

  function fold(file: number): void {
    const next = new Set(folded);
    if (!next.delete(file)) next.add(file);
    setFolded(next);
  }

  const total = (side: 'added' | 'removed') => files.reduce((sum, file) => sum + file[side], 0);
  const isAllFolded = files.every(({ hunks }, file) => folded.has(file) || hunks.length === 0);
  const error = problem ?? loadProblem;
  return (
    <Dialog title="Review changes" className="review" close={close}>
      <div className="review-notes">
        {isWaiting && call.caution && <Note kind="warning">{call.caution}</Note>}
        {news && <Note kind={isAmended ? 'warning' : 'info'}>{[news, call?.summary].join(' ')}</Note>}
        {error && <Note kind="error">{error}</Note>}
        {!proposal && !error && !news && <Note kind="info">Loading…</Note>}
      </div>
      {proposal && (
        <>
          <div className="review-summary">
            <span>{counted(files.length, 'file')}</span>
            <Counts added={total('added')} removed={total('removed')} />
            <IconButton
              icon={isAllFolded ? 'expand-all' : 'collapse-all'}
              label={isAllFolded ? 'Expand all' : 'Collapse all'}
              onClick={() => setFolded(new Set(isAllFolded ? [] : files.keys()))}
            />
          </div>
          <DiffTree
            files={files}
            rejected={isWaiting ? choices.rejected : undefined}
            folded={folded}
            keysId={keysId}
            onFold={fold}
            onToggle={(file, hunk) => choose({ proposal: id, rejected: toggle(choices.rejected, files, file, hunk) })}
            onOpen={(file) =>
              rpc
                .request('editor/open-diff', { chatId, proposal: id, file })
                .catch((cause) => setProblem(messageOf(cause)))
            }
          />
          <p id={keysId} className="review-keys">
            <span>J, K: next, previous hunk.</span> <span>N, P: next, previous file.</span>{' '}
            <span>Enter: open diff.</span> {isWaiting && <span>Space: accept or reject.</span>}
          </p>
          {isWaiting && (
            <ReviewActions
              review={reviewOf(id, files, choices.rejected)}
              fileCount={files.length}
              comment={call.byUser ? undefined : choices.comment}
              isBusy={isSent || isStale}
              onComment={(comment) => choose({ comment })}
              onDecide={decide}
            />
          )}
        </>
      )}
    </Dialog>
  );
}
