import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../../../shared/errors';
import type { LocalServer } from '../../../shared/models';
import { STARTER_MODEL } from '../../../shared/starter-model';
import { Button } from '../../components/button';
import { Select } from '../../components/fields';
import { Icon } from '../../components/icon';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';
import { openDialog } from '../../shell/dialogs';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { ChatProps } from '../../shell/slots';
import { useCatalog } from './catalog';
import './first-run-card.css';

interface Search {
  servers: LocalServer[];
  looking?: boolean;
  error?: string;
}

export function FirstRunCard({ chatId }: ChatProps): ReactNode {
  const [{ servers, looking, error }, setSearch] = useState<Search>({ servers: [], looking: true });
  const hasStarter = useCatalog()?.choices.some(({ id }) => id === STARTER_MODEL.id);

  useEffect(() => {
    if (!looking) return;
    rpc.request('models/find-local', {}).then(
      (found) => setSearch({ servers: found }),
      (failure) => setSearch({ servers: [], error: messageOf(failure) }),
    );
  }, [looking]);

  return (
    <section className="first-run" aria-label="Choose a model">
      <header>
        <h1>Choose a model</h1>
        <p>Outrigger works with a model on this machine, or with any provider that you have a key for.</p>
      </header>
      {servers.map((server) => (
        <ServerOffer key={server.baseUrl} chatId={chatId} server={server} />
      ))}
      {hasStarter && <StarterOffer chatId={chatId} />}
      <div className="first-run-part">
        {error && <Note kind="error">{error}</Note>}
        <p>
          <span role="status">{looking ? 'Looking on this machine…' : describeFinds(servers.length)}</span>{' '}
          <LinkButton onClick={() => setSearch({ servers, looking: true })}>Look again</LinkButton>
        </p>
        <Button secondary={servers.some(({ models }) => models.length > 0)} onClick={() => openDialog('provider')}>
          Add provider
        </Button>
      </div>
    </section>
  );
}

function describeFinds(count: number): string {
  if (count === 0) return 'No local server answered. Start Ollama or LM Studio to use one.';
  return count === 1 ? 'Found 1 local server.' : `Found ${count} local servers.`;
}

function ServerOffer({ chatId, server }: ChatProps & { server: LocalServer }): ReactNode {
  const { label, provider, baseUrl, models, problem } = server;
  const [chosen, setChosen] = useState<string>();
  const [{ saving, error }, setOutcome] = useState<{ saving?: boolean; error?: string }>({});
  const model = models.find((name) => name === chosen) ?? models[0];

  function adopt(name: string): void {
    setOutcome({ saving: true });
    rpc.request('models/add', { chatId, provider, baseUrl, headers: {}, model: name, makeDefault: true }).then(
      () => setOutcome({}),
      (failure) => setOutcome({ error: messageOf(failure) }),
    );
  }

  return (
    <div className="first-run-part">
      <h2>
        <Icon name="vm" /> {label} <span title={baseUrl}>{baseUrl.replace(/^\w+:\/\//, '')}</span>
      </h2>
      {problem ? (
        <Note kind="warning">{problem}</Note>
      ) : model === undefined ? (
        <NoModels provider={provider} />
      ) : (
        <>
          <Select
            label={`${label} model`}
            options={models.map((name) => ({ value: name, label: name }))}
            value={model}
            onChange={setChosen}
          />
          <Button disabled={saving} onClick={() => adopt(model)}>
            Use {label}
          </Button>
        </>
      )}
      {error && <Note kind="error">{error}</Note>}
    </div>
  );
}

function StarterOffer({ chatId }: ChatProps): ReactNode {
  // The card has gone by the time that saving the default can fail.
  const adopt = () => rpc.request('models/adopt', { chatId, model: STARTER_MODEL.id }).catch(reportProblem);

  return (
    <div className="first-run-part">
      <h2>
        <Icon name="chip" /> In this window
      </h2>
      <p>
        No key, account or server. It is small, so it suits questions more than changes. Your first message asks before
        it downloads about 900 MB.
      </p>
      <Button secondary onClick={() => void adopt()}>
        Use {STARTER_MODEL.label}
      </Button>
    </div>
  );
}

function NoModels({ provider }: Pick<LocalServer, 'provider'>): ReactNode {
  if (provider !== 'ollama') return <p>It has no models yet. Download or load one there, then look again.</p>;
  return (
    <p>
      It has no models yet. <LinkButton onClick={() => openDialog('ollama')}>Pull one</LinkButton>, or run{' '}
      <code>ollama pull qwen3</code> in a terminal and look again.
    </p>
  );
}
