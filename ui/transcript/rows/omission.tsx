import type { ReactNode } from 'react';
import { exactCount } from '../../../shared/amounts';
import { LinkButton } from '../../components/link-button';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import { useView } from '../view';

interface OpenAllProps {
  index: number;
  isReasoning?: boolean;
}

/** Says how many characters a preview leaves out, if any. */
export function Omission({ count, ...row }: OpenAllProps & { count?: number }): ReactNode {
  if (!count) return null;
  return (
    <p className="omission">
      {count === 1 ? '1 more character is' : `${exactCount(count)} more characters are`} not shown. <OpenAll {...row} />
    </p>
  );
}

export function OpenAll({ index, isReasoning }: OpenAllProps): ReactNode {
  const { chatId } = useView();
  const open = () => rpc.request('chat/open-row', { chatId, row: index, reasoning: isReasoning }).catch(reportProblem);
  return <LinkButton onClick={open}>{isReasoning ? 'Open all reasoning' : 'Open whole message'}</LinkButton>;
}
