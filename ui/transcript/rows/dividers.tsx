import type { ReactNode } from 'react';
import type { BranchRow } from '../../../shared/rows';
import { LinkButton } from '../../components/link-button';
import { features } from '../../features';
import { Boundary } from '../../shell/boundary';
import { openDialog } from '../../shell/dialogs';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { RowProps } from '../../shell/slots';
import { useIsIdle, useView } from '../view';
import { openBranchingDialog } from './branching-dialog';

const titles: Record<BranchRow['reason'], string> = {
  edited: 'Message edited',
  regenerated: 'Reply regenerated',
  rewound: 'Rewound',
  restored: 'Earlier version restored',
};

export function Branch({ chatId, index, row }: RowProps<BranchRow>): ReactNode {
  const { viewport } = useView();
  const isIdle = useIsIdle();
  const { changeId } = row;
  const files = changeId ? features.find(({ restoredFiles }) => restoredFiles)?.restoredFiles : undefined;

  function restore(): void {
    if (files) openBranchingDialog(files.dialog, index, viewport);
    else rpc.request('chat/restore', { chatId, row: index }).then(viewport.resume, reportProblem);
  }

  return (
    <div className="divider">
      <h2 className="row-title">{titles[row.reason]}</h2>
      <div>
        {!changeId && 'Files were not changed back.'}
        {changeId && files && (
          <Boundary name="What became of the files">
            <files.Sentence {...{ chatId, index, row, changeId }} />
          </Boundary>
        )}{' '}
        <LinkButton
          title="Go back to the chat as it stood above this line"
          aria-disabled={!isIdle || undefined}
          onClick={() => isIdle && restore()}
        >
          Restore
        </LinkButton>
      </div>
    </div>
  );
}

export function Checkpoint({ index }: RowProps): ReactNode {
  return (
    <div className="divider">
      <h2 className="row-title">Summarized for the model</h2>
      <LinkButton
        title="Show what the model gets in place of the older messages"
        onClick={() => openDialog('checkpoint', index)}
      >
        Inspect
      </LinkButton>
    </div>
  );
}
