import { useState, type ReactNode, type RefObject } from 'react';
import { counted } from '../../../shared/amounts';
import type { InstalledModel } from '../../../shared/ollama';
import { Button } from '../../components/button';
import { Facts } from '../../components/facts';
import { Field } from '../../components/fields';
import { announce } from '../../components/live-region';
import { matchesQuery } from '../../components/matches';
import { Note } from '../../components/note';
import { ModelItem } from './model-item';
import { useLibrary } from './use-ollama';
import { factsOf, summaryOf } from './wording';

interface InstalledModelsProps {
  chatId: string;
  server: string;
  search: RefObject<HTMLInputElement | null>;
  onDelete(model: InstalledModel): void;
  close(): void;
}

export function InstalledModels({ chatId, server, search, onDelete, close }: InstalledModelsProps): ReactNode {
  const { library, failure, retry } = useLibrary(chatId, server);
  const [query, setQuery] = useState('');
  const matching = (text: string) =>
    library?.models.filter((model) => matchesQuery(`${model.name} ${model.family ?? ''} ${summaryOf(model)}`, text));
  const shown = matching(query) ?? [];
  const auto = matchesQuery('Auto', query) ? library?.auto : undefined;
  const shared = { chatId, server, inChat: library?.inChat, byDefault: library?.byDefault, close };

  function searchFor(text: string): void {
    setQuery(text);
    const count = matching(text)?.length;
    if (count !== undefined && count !== shown.length) announce(counted(count, 'model'));
  }

  function askAgain(): void {
    search.current?.focus();
    retry();
  }

  return (
    <Field label="Installed">
      <input
        ref={search}
        data-initial-focus
        className="text-input"
        aria-label="Search installed models"
        placeholder="Search"
        spellCheck={false}
        value={query}
        onChange={({ target }) => searchFor(target.value)}
      />
      {failure && (
        <>
          <Note kind="error">{failure}</Note>
          <div className="button-row">
            <Button secondary onClick={askAgain}>
              Retry
            </Button>
          </div>
        </>
      )}
      {!library && !failure && <p className="ollama-quiet">Asking the server…</p>}
      {library && shown.length === 0 && !auto && (
        <p className="ollama-quiet">
          {library.models.length > 0 ? 'No model matches.' : 'This server has no models yet.'}
        </p>
      )}
      {(auto || shown.length > 0) && (
        <ul className="ollama-models" aria-label="Installed models">
          {auto && (
            <ModelItem {...shared} name={auto.name} label="Auto" summary={`Now ${auto.standsFor}`} canChat>
              <p className="ollama-quiet">
                Chooses for each turn: a model with tools and of middling size, that answers without thinking first.
              </p>
            </ModelItem>
          )}
          {shown.map((model) => (
            <ModelItem
              {...shared}
              key={model.name}
              name={model.name}
              summary={summaryOf(model)}
              canChat={model.canChat}
              onDelete={() => onDelete(model)}
            >
              <Facts facts={factsOf(model)} />
              {model.isCloud && <Note kind="warning">Chats with this model go to Ollama’s hosted service.</Note>}
              {!model.canChat && <Note kind="info">This model cannot chat.</Note>}
            </ModelItem>
          ))}
        </ul>
      )}
    </Field>
  );
}
