import type { ReactNode } from 'react';
import { Button } from '../../components/button';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { useChat } from '../../shell/chat-store';
import { rpc } from '../../shell/rpc';

interface BlockedProps {
  chatId: string;
  index: number;
  blocked: string;
  /** A repeat runs in the foreground, which does not suit a server. */
  canRepeat: boolean;
}

export function Blocked({ chatId, index, blocked, canRepeat }: BlockedProps): ReactNode {
  const activity = useChat(({ chat }) => chat?.activity.kind);
  const { start, isPending, problem } = useWork();
  const stopsTurn = activity !== 'idle';
  return (
    <>
      <Note kind="warning">{blocked}</Note>
      {canRepeat && activity !== 'elsewhere' && activity !== 'read-only' && (
        <div className="command-buttons">
          <Button
            secondary
            disabled={isPending}
            onClick={() => start(() => rpc.request('terminal/run-outside', { chatId, row: index, stopsTurn }))}
          >
            {stopsTurn ? 'Stop and run outside the sandbox' : 'Run outside the sandbox'}
          </Button>
        </div>
      )}
      {problem && <Note kind="error">{problem}</Note>}
    </>
  );
}
