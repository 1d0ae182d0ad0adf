import type { ReactNode } from 'react';
import type { BranchRow } from '../../../shared/rows';
import { LinkButton } from '../../components/link-button';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { RowProps } from '../../shell/slots';
import { useIsIdle, useView } from '../view';

const titles: Record<BranchRow['reason'], string> = {
  edited: 'Message edited',
  regenerated: 'Reply regenerated',
  rewound: 'Rewound',
  restored: 'Earlier version restored',
};

export function Branch({ chatId, index, row }: RowProps<BranchRow>): ReactNode {
  const { viewport } = useView();
  const isIdle = useIsIdle();
  const restore = () => rpc.request('chat/restore', { chatId, row: index }).then(viewport.resume, reportProblem);
  return (
    <div className="divider">
      <h2 className="row-title">{titles[row.reason]}</h2>
      <p>
        Files were not changed back.{' '}
        <LinkButton
          title="Go back to the chat as it stood above this line"
          aria-disabled={!isIdle || undefined}
          onClick={() => isIdle && restore()}
        >
          Restore
        </LinkButton>
      </p>
    </div>
  );
}

export function Checkpoint(): ReactNode {
  return (
    <div className="divider">
      <h2 className="row-title">Earlier messages were summarized for the model</h2>
    </div>
  );
}
