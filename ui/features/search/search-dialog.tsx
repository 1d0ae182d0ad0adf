import { useEffect, type KeyboardEvent, type ReactNode } from 'react';
import { counted } from '../../../shared/amounts';
import { Dialog } from '../../components/dialog';
import '../../components/fields.css';
import { pressedKey } from '../../components/keys';
import { Listbox, useListCursor } from '../../components/listbox';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { IndexState } from './index-state';
import './search.css';
import { useSearch } from './store';
import { useResults } from './use-results';

/** It stays open while a result is looked at, so that the next is one key away. */
export function SearchDialog({ chatId, close }: DialogProps): ReactNode {
  const { query, reindexes } = useSearch();
  const results = useResults(chatId, query);
  const { files, status } = results;
  const work = useWork();
  const problem = results.problem ?? work.problem;
  const reindex = () => work.start(() => rpc.request('search/reindex', { chatId }));
  useEffect(() => {
    if (!reindexes) return;
    useSearch.setState({ reindexes: false });
    reindex();
  });

  const items = files.flatMap(({ path, passages }) =>
    passages.map(({ startLine, endLine, preview }) => ({
      id: `${path}:${startLine}`,
      group: nameFirst(path),
      label: preview,
      note: startLine === endLine ? `${startLine}` : `${startLine}–${endLine}`,
    })),
  );
  const targets = files.flatMap(({ path, passages }) =>
    passages.map(({ startLine, endLine }) => ({ path, startLine, endLine })),
  );
  const cursor = useListCursor(items, query, 0);

  function open(position: number): void {
    const target = targets[position];
    if (!target) return;
    cursor.moveTo(position);
    work.start(() => rpc.request('search/open', target));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = pressedKey(event);
    if (key === 'Enter' && results.query === query) open(cursor.index);
    if (key === 'Enter' || cursor.move(key)) event.preventDefault();
  }

  const found = files.length > 0 ? `Best matches in ${counted(files.length, 'file')}` : 'No matches';
  const isPartial = status !== undefined && status.gaps.length > 0;
  const idle = status && !status.progress && !status.problem ? 'Type words or part of a name.' : '';
  return (
    <Dialog title="Search workspace" className="search-dialog" close={close}>
      <input
        className="text-input"
        role="combobox"
        aria-label="Words or identifiers"
        aria-autocomplete="list"
        aria-expanded="true"
        aria-controls={cursor.listId}
        aria-activedescendant={cursor.activeElementId}
        placeholder="Words or identifiers"
        spellCheck={false}
        data-initial-focus
        value={query}
        onChange={(event) => useSearch.setState({ query: event.target.value })}
        onKeyDown={onKeyDown}
      />
      <div className="search-count" role="status">
        {results.query?.trim() ? `${found}${isPartial ? ', from a partial index' : ''}.` : idle}
      </div>
      <Listbox label="Results" items={items} cursor={cursor} onPick={open} />
      {problem && <Note kind="error">{problem}</Note>}
      {status && !results.problem && (
        <IndexState
          status={status}
          reindex={reindex}
          cancel={() => work.start(() => rpc.request('search/cancel', {}))}
        />
      )}
    </Dialog>
  );
}

/** A narrow list cuts the end of a heading. */
function nameFirst(path: string): string {
  return path.replace(/^(.*)\/([^/]*)$/s, '$2 · $1');
}
