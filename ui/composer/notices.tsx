import { lazy, useEffect, type ReactNode, type RefObject } from 'react';
import { ACTIVE_ELSEWHERE } from '../../shared/chats';
import { IconButton } from '../components/icon-button';
import { Note } from '../components/note';
import { Boundary } from '../shell/boundary';
import { useChat } from '../shell/chat-store';
import { dismissProblem, useProblem } from '../shell/problems';
import { useStatusInView } from '../shell/status-in-view';

const Hindrance = lazy(async () => ({ default: (await import('./hindrance')).Hindrance }));

const withoutTools = {
  untrusted: 'Chat only. Trust this workspace to let the agent read and edit files.',
  'no-folder': 'Chat only. Open a folder to let the agent read and edit files.',
};

export function Notices({ box }: { box: RefObject<HTMLElement | null> }): ReactNode {
  const problem = useProblem((state) => state.message);
  const storageProblem = useChat((state) => state.chat?.storageProblem);
  const toolsUnavailable = useChat((state) => state.environment.toolsUnavailable);
  const isWaiting = useChat((state) => state.chat?.activity.kind === 'approval');
  const isAsked = useChat((state) => state.chat?.activity.kind === 'question');
  const isStatusInView = useStatusInView();
  const isElsewhere = useChat((state) => state.chat?.activity.kind === 'elsewhere');
  const isReadOnly = useChat((state) => state.chat?.activity.kind === 'read-only');

  // A refusal that the card already explains.
  const isEcho = (isElsewhere && problem === ACTIVE_ELSEWHERE) || (problem !== undefined && problem === storageProblem);
  useEffect(() => void (isEcho && dismissProblem()), [isEcho]);

  function dismiss(): void {
    dismissProblem();
    box.current?.focus();
  }

  return (
    <div className="composer-notices">
      {(isElsewhere || isReadOnly || storageProblem) && (
        <Boundary name="A problem with this chat">
          <Hindrance box={box} />
        </Boundary>
      )}
      {problem && !isEcho && (
        <Note kind="error" action={<IconButton icon="close" label="Dismiss" onClick={dismiss} />}>
          {problem}
        </Note>
      )}
      {toolsUnavailable && <Note kind="info">{withoutTools[toolsUnavailable]}</Note>}
      {isWaiting && !isStatusInView && <Note kind="info">Waiting for your approval.</Note>}
      {isAsked && !isStatusInView && <Note kind="info">Waiting for your answer.</Note>}
    </div>
  );
}
