import { useState, type ReactNode } from 'react';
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
  const [isProposed, setIsProposed] = useState(false);
  const [activityBefore, setActivityBefore] = useState(activity);
  if (activity !== activityBefore) {
    setActivityBefore(activity);
    if (activity === 'idle') setIsProposed(false);
  }
  // The button keeps the focus, and a second press would stop the very command that it proposed.
  const isHeld = isProposed && activity !== 'idle';
  const stopsTurn = activity !== 'idle' && !isHeld;

  async function propose(): Promise<void> {
    await rpc.request('terminal/run-outside', { chatId, row: index, stopsTurn });
    setIsProposed(true);
  }

  return (
    <>
      <Note kind="warning">{blocked}</Note>
      {canRepeat && activity !== 'elsewhere' && activity !== 'read-only' && (
        <div className="button-row command-buttons">
          <Button secondary disabled={isPending || isHeld} onClick={() => start(propose)}>
            {stopsTurn ? 'Stop and run outside the sandbox' : 'Run outside the sandbox'}
          </Button>
        </div>
      )}
      {problem && <Note kind="error">{problem}</Note>}
    </>
  );
}
