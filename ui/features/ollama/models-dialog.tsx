import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { byteSize } from '../../../shared/amounts';
import type { Destination, InstalledModel } from '../../../shared/ollama';
import { Button } from '../../components/button';
import { Confirmation } from '../../components/confirmation';
import { Dialog } from '../../components/dialog';
import { Field, Select } from '../../components/fields';
import { Note } from '../../components/note';
import { openDialog } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { InstalledModels } from './installed-models';
import './ollama.css';
import { PullForm } from './pull-form';
import { PullItem } from './pull-item';
import { useDestinations } from './use-ollama';

export function ModelsDialog({ chatId, close }: DialogProps): ReactNode {
  const { destinations, pulls } = useDestinations(chatId);
  const [chosen, setChosen] = useState<Destination>();
  const [doomed, setDoomed] = useState<InstalledModel>();
  const nameField = useRef<HTMLInputElement>(null);
  const search = useRef<HTMLInputElement>(null);
  if (!chosen && destinations?.[0]) setChosen(destinations[0]);
  if (!destinations) return null;

  // One that has gone stays chosen, so that the next pull cannot land on another.
  const offered = !chosen || destinations.some(({ id }) => id === chosen.id) ? destinations : [...destinations, chosen];
  const server = offered.find(({ id }) => id === chosen?.id);

  async function remove({ id }: Destination, { name }: InstalledModel): Promise<void> {
    await rpc.request('ollama/delete', { server: id, model: name });
    // The prompt must be gone before anything behind it can take the focus.
    flushSync(() => setDoomed(undefined));
    search.current?.focus();
  }

  return (
    <>
      <Dialog title="Ollama models" close={close}>
        <div className="dialog-content ollama">
          {server ? (
            <>
              <Field label="Server" hint={destinations.includes(server) ? server.hardware : undefined}>
                <Select
                  label="Server"
                  options={offered.map(({ id, name }) => ({ value: id, label: name }))}
                  value={server.id}
                  onChange={(value) => setChosen(offered.find(({ id }) => id === value))}
                />
              </Field>
              <PullForm server={server.id} field={nameField} />
            </>
          ) : (
            <NoServer />
          )}
          {pulls.length > 0 && (
            <ul className="ollama-pulls" aria-label="Pulls">
              {pulls.map((pull) => (
                <PullItem key={`${pull.server} ${pull.model}`} pull={pull} heir={nameField} />
              ))}
            </ul>
          )}
          {server && (
            <InstalledModels
              key={server.id}
              chatId={chatId}
              server={server.id}
              search={search}
              onDelete={setDoomed}
              close={close}
            />
          )}
        </div>
      </Dialog>
      {server && doomed && (
        <Confirmation
          title="Delete model?"
          verb="Delete"
          act={() => remove(server, doomed)}
          news={`Deleted ${doomed.name}.`}
          close={() => setDoomed(undefined)}
        >
          This deletes <strong>{doomed.name}</strong>
          {doomed.bytes ? ` (${byteSize(doomed.bytes)})` : ''} from {server.name}. Everything that uses this server
          loses it.
        </Confirmation>
      )}
    </>
  );
}

function NoServer(): ReactNode {
  return (
    <>
      <Note kind="info">No Ollama server is set up. Add one, or send /remote to reach one over SSH.</Note>
      <div className="dialog-buttons">
        <Button data-initial-focus onClick={() => openDialog('provider')}>
          Add provider…
        </Button>
      </div>
    </>
  );
}
