import type { ReactNode, RefObject } from 'react';
import { IconButton } from '../components/icon-button';
import { Note } from '../components/note';
import { useChat } from '../shell/chat-store';
import { dismissProblem, useProblem } from '../shell/problems';

const withoutTools = {
  untrusted: 'Chat only. Trust this workspace to let the agent read and edit files.',
  'no-folder': 'Chat only. Open a folder to let the agent read and edit files.',
};

export function Notices({ box }: { box: RefObject<HTMLElement | null> }): ReactNode {
  const problem = useProblem((state) => state.message);
  const storageProblem = useChat((state) => state.chat?.storageProblem);
  const toolsUnavailable = useChat((state) => state.environment.toolsUnavailable);
  const isWaiting = useChat((state) => state.chat?.activity.kind === 'approval');

  function dismiss(): void {
    dismissProblem();
    box.current?.focus();
  }

  return (
    <div className="composer-notices">
      {storageProblem && <Note kind="error">{storageProblem}</Note>}
      {problem && (
        <Note kind="error" action={<IconButton icon="close" label="Dismiss" onClick={dismiss} />}>
          {problem}
        </Note>
      )}
      {toolsUnavailable && <Note kind="info">{withoutTools[toolsUnavailable]}</Note>}
      {isWaiting && <Note kind="info">Waiting for your approval.</Note>}
    </div>
  );
}
