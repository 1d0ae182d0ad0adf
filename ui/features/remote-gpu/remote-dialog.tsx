import { useState, type ReactNode } from 'react';
import { Button } from '../../components/button';
import { Confirmation } from '../../components/confirmation';
import { Dialog } from '../../components/dialog';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { HostForm } from './host-form';
import { HostRow } from './host-row';
import './remote-dialog.css';
import { useHosts } from './use-hosts';
import { useSpareFocus } from './use-spare-focus';

/** The dialog above the list. */
type Task = { kind: 'add'; id?: undefined } | { kind: 'edit' | 'remove'; id: string };

export function RemoteDialog({ close }: DialogProps): ReactNode {
  const { list, failure } = useHosts();
  const [task, setTask] = useState<Task>();
  const footer = useSpareFocus();
  const hosts = list?.hosts ?? [];
  const endTask = () => setTask(undefined);

  return (
    <>
      <Dialog title="Remote GPU hosts" close={close}>
        <div className="dialog-content remote">
          {failure && <Note kind="error">{failure}</Note>}
          {list && hosts.length === 0 && (
            <p>
              Add a machine that runs Ollama and that you can reach with SSH. Its models then join the model picker.
            </p>
          )}
          {hosts.length > 0 && (
            <ul className="remote-hosts" aria-label="Hosts">
              {hosts.map((host) => (
                <HostRow key={host.profile.id} host={host} begin={(kind) => setTask({ kind, id: host.profile.id })} />
              ))}
            </ul>
          )}
          {list?.problems.map((problem, index) => (
            <Note key={index} kind="warning">
              {problem} <LinkButton onClick={openSettings}>Open settings</LinkButton>
            </Note>
          ))}
          <div ref={footer} className="dialog-buttons">
            <Button data-initial-focus secondary={hosts.length > 0} onClick={() => setTask({ kind: 'add' })}>
              Add host…
            </Button>
          </div>
        </div>
      </Dialog>
      {task && task.kind !== 'remove' && (
        <HostForm host={hosts.find(({ profile }) => profile.id === task.id)} close={endTask} />
      )}
      {task?.kind === 'remove' && (
        <Confirmation
          title={`Remove ${task.id}?`}
          verb="Remove"
          news={`Removed ${task.id}.`}
          act={() => rpc.request('remote/remove', { id: task.id }).then(endTask)}
          close={endTask}
        >
          Its connection ends, and its stored password or passphrase is deleted. The models stay on that machine.
        </Confirmation>
      )}
    </>
  );
}

function openSettings(): void {
  rpc.request('view/open-settings', {}).catch(reportProblem);
}
