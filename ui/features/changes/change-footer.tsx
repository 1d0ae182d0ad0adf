import { useRef, useState, type MouseEvent, type ReactNode } from 'react';
import type { DiffCardData } from '../../../shared/cards';
import type { ToolRow } from '../../../shared/rows';
import { IconButton } from '../../components/icon-button';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';
import { openDialog } from '../../shell/dialogs';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { ChangeProps } from '../../shell/slots';
import './changes.css';
import { describeCommand, useCommandRecord } from './command-record';
import { ownerOf, useSummary } from './summaries';
import { useWork } from '../../components/use-work';

export function ChangeFooter({ chatId, index, row, changeId }: ChangeProps<ToolRow>): ReactNode {
  const owner = ownerOf(changeId);
  const undone = useSummary(owner, (summary) => summary.undone[changeId]);
  const work = useWork();
  // A refusal says nothing of the change once it has been reverted or redone elsewhere.
  const [triedWhen, setTriedWhen] = useState(undone);
  const diff = row.card?.kind === 'diff' ? (row.card.data as DiffCardData) : undefined;
  const isCommand = row.card?.kind === 'command';
  const command = useCommandRecord(isCommand ? changeId : undefined);
  const canToggle = !isCommand || (command !== undefined && command.fileCount + command.folderCount > 0);
  const toggler = useRef<HTMLButtonElement>(null);
  const verb = undone === 'all' ? 'Redo' : 'Revert';

  function openDiff({ proposal, fileCount }: DiffCardData): void {
    if (fileCount > 1) openDialog('review', index);
    else rpc.request('editor/open-diff', { chatId, proposal, file: 0 }).catch(reportProblem);
  }

  function toggle({ detail }: MouseEvent): void {
    // The second half of a double click would redo what the first has reverted.
    if (detail > 1) return;
    setTriedWhen(undone);
    if (verb === 'Redo') work.start(() => rpc.request('changes/redo', { id: changeId }), 'Redone.');
    else work.start(() => rpc.request('changes/undo', { id: changeId }), 'Reverted.');
  }

  function dismiss(): void {
    toggler.current?.focus();
    work.dismiss();
  }

  return (
    <>
      <p className={row.allowedBy ? 'change-footer' : 'change-footer change-footer-quiet'}>
        <span>
          {isCommand ? describeCommand(command, undone) : stateOf(row, undone)}
          {owner !== chatId && ' in the original chat'}
        </span>
        {diff && diff.added + diff.removed > 0 && (
          <LinkButton aria-label={`Open diff: ${row.title}`} onClick={() => openDiff(diff)}>
            Open diff
          </LinkButton>
        )}
        {owner === chatId && isCommand && (
          <LinkButton aria-haspopup="dialog" onClick={() => openDialog('changes')}>
            Show changes
          </LinkButton>
        )}
        {owner === chatId && canToggle && (
          <LinkButton aria-label={`${verb}: ${row.title}`} ref={toggler} onClick={toggle}>
            {verb}
          </LinkButton>
        )}
      </p>
      {work.problem && triedWhen === undone && (
        <Note kind="error" action={<IconButton icon="close" label="Dismiss" onClick={dismiss} />}>
          {work.problem}
        </Note>
      )}
    </>
  );
}

function stateOf({ state, allowedBy }: ToolRow, undone?: 'all' | 'some'): string {
  if (undone) return undone === 'all' ? 'Reverted' : 'Partly reverted';
  if (state !== 'completed') return 'Partly applied';
  return allowedBy ? 'Applied automatically' : 'Applied';
}
