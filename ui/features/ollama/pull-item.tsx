import { useRef, type ReactNode, type RefObject } from 'react';
import type { Params } from '../../../shared/contract';
import type { Pull } from '../../../shared/ollama';
import { useFocusHeir } from '../../components/focus';
import { IconButton } from '../../components/icon-button';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';
import { progressOf } from './wording';

const toggles = {
  running: { verb: 'Pause', icon: 'debug-pause', action: 'pause', news: 'Paused.' },
  paused: { verb: 'Resume', icon: 'debug-start', action: 'start', news: 'Resumed.' },
  failed: { verb: 'Retry', icon: 'refresh', action: 'start', news: 'Trying again.' },
} as const;

export function PullItem({ pull, heir }: { pull: Pull; heir: RefObject<HTMLElement | null> }): ReactNode {
  const { server, serverName, model, state, stage, completed, total } = pull;
  const item = useFocusHeir<HTMLLIElement>(heir);
  const closer = useRef<HTMLButtonElement>(null);
  const work = useWork();
  const problem = work.problem ?? pull.problem;
  const isOver = state === 'done' || state === 'failed';
  const isMeasured = state === 'paused' || (stage === 'layers' && total > 0);
  const send = (action: Params<'ollama/pull'>['action'], news?: string) =>
    work.start(() => rpc.request('ollama/pull', { server, model, action }), news);

  return (
    <li ref={item}>
      <div className="ollama-line">
        <strong className="ollama-name">{model}</strong>
        {state !== 'done' && <Toggle model={model} state={state} heir={closer} send={send} />}
        <IconButton
          ref={closer}
          icon="close"
          label={`${isOver ? 'Dismiss' : 'Cancel'} ${model}`}
          onClick={() => send('cancel', isOver ? undefined : 'Cancelled.')}
        />
      </div>
      {!isOver && <progress aria-label={model} value={isMeasured ? completed : undefined} max={total || 1} />}
      <div className="ollama-quiet ollama-progress">
        <span>{progressOf(pull)}</span> <span>{serverName}</span>
      </div>
      {problem && <Note kind="error">{problem}</Note>}
    </li>
  );
}

interface ToggleProps {
  model: string;
  state: keyof typeof toggles;
  heir: RefObject<HTMLElement | null>;
  send(action: 'start' | 'pause', news: string): void;
}

/** One button for all three, so that the focus stays on it. */
function Toggle({ model, state, heir, send }: ToggleProps): ReactNode {
  const { verb, icon, action, news } = toggles[state];
  const button = useFocusHeir<HTMLButtonElement>(heir);
  return <IconButton ref={button} icon={icon} label={`${verb} ${model}`} onClick={() => send(action, news)} />;
}
