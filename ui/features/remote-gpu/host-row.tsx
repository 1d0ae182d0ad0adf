import { useEffect, useRef, type MouseEvent, type ReactNode } from 'react';
import type { HostProfile, RemoteHost } from '../../../shared/contract/remote';
import { Button } from '../../components/button';
import { Icon } from '../../components/icon';
import { IconButton } from '../../components/icon-button';
import { Note } from '../../components/note';
import { openDialog } from '../../shell/dialogs';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

const states: Record<RemoteHost['state'], { words: string; icon: string; action: string }> = {
  disconnected: { words: 'Not connected', icon: 'vm-outline', action: 'Connect' },
  connecting: { words: 'Connecting…', icon: 'loading', action: 'Cancel' },
  asking: { words: 'Waiting for your answer in VS Code…', icon: 'question', action: 'Cancel' },
  connected: { words: 'Connected', icon: 'vm-active', action: 'Disconnect' },
};

export function HostRow({ host, begin }: { host: RemoteHost; begin(task: 'edit' | 'remove'): void }): ReactNode {
  const { profile, state, hardware, problem } = host;
  const { id } = profile;
  const { words, icon, action } = states[state];
  const wasAsked = useRef(false);

  useEffect(() => {
    if (state === 'asking') wasAsked.current = true;
  }, [state]);

  async function connect(button: HTMLElement): Promise<void> {
    wasAsked.current = false;
    await rpc.request('remote/connect', { id });
    // The editor's input box does not give the focus back to a webview when it closes.
    if (wasAsked.current) button.focus();
  }

  // One button for all states, so that the focus stays on it. The second half of a double click would undo the first.
  function press({ currentTarget, detail }: MouseEvent): void {
    if (detail > 1) return;
    const isIdle = state === 'disconnected';
    (isIdle ? connect(currentTarget as HTMLElement) : rpc.request('remote/disconnect', { id })).catch(reportProblem);
  }

  return (
    <li className={`remote-host remote-host-${state}`} aria-label={id}>
      <div className="remote-host-title">
        <Icon name={icon} spin={state === 'connecting'} />
        <strong>{id}</strong>
        <IconButton icon="edit" label={`Edit ${id}`} onClick={() => begin('edit')} />
        <IconButton icon="trash" label={`Remove ${id}`} onClick={() => begin('remove')} />
      </div>
      <div className="remote-host-facts">
        <p>{accountOf(profile)}</p>
        <p role="status">
          <span className="visually-hidden">{id}: </span>
          {words}
        </p>
        {hardware.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </div>
      {problem && <Note kind="error">{problem}</Note>}
      <div className="button-row">
        {state === 'connected' && <Button onClick={() => openDialog('models')}>Choose model…</Button>}
        <Button secondary={state !== 'disconnected'} aria-label={`${action} ${id}`} onClick={press}>
          {action}
        </Button>
      </div>
    </li>
  );
}

function accountOf({ username, host, port }: HostProfile): string {
  return `${username}@${host}${port === 22 ? '' : `, port ${port}`}`;
}
