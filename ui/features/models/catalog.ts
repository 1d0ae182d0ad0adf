import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../../shared/errors';
import type { ModelCatalog } from '../../../shared/models';
import { useChat } from '../../shell/chat-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

const useLatest = create<{ catalog?: ModelCatalog }>(() => ({}));

let users = 0;
let stopWatching: () => void;

/** The models that are known without contacting a server. All its users share one request. */
export function useCatalog(): ModelCatalog | undefined {
  useEffect(() => {
    if (users++ === 0) stopWatching = watchModels(false, (catalog) => useLatest.setState({ catalog }), reportProblem);
    return () => {
      if (--users > 0) return;
      stopWatching();
      useLatest.setState({ catalog: undefined });
    };
  }, []);
  return useLatest((state) => state.catalog);
}

/** Asks the servers for their models. Both parts are missing until they have answered. */
export function useDiscovery(): { catalog?: ModelCatalog; failure?: string } {
  const [discovery, setDiscovery] = useState<ReturnType<typeof useDiscovery>>({});
  useEffect(
    () =>
      watchModels(
        true,
        (catalog) => {
          setDiscovery({ catalog });
          // The toolbar learns from this that its model is gone.
          useLatest.setState({ catalog });
        },
        (error) => setDiscovery({ failure: messageOf(error) }),
      ),
    [],
  );
  return discovery;
}

/** Lists the models now and whenever the list goes stale. An answer that has been overtaken is dropped. */
function watchModels(
  discover: boolean,
  onList: (catalog: ModelCatalog) => void,
  onFailure: (error: unknown) => void,
): () => void {
  let latest: Promise<ModelCatalog> | undefined;

  function list(): void {
    const request = rpc.request('models/list', { discover, selected: useChat.getState().chat?.selection.model });
    latest = request;
    request.then(
      (catalog) => request === latest && onList(catalog),
      (error) => request === latest && onFailure(error),
    );
  }

  list();
  const subscriptions = [
    rpc.on('models/changed', list),
    useChat.subscribe((now, before) => now.chat?.selection.model !== before.chat?.selection.model && list()),
  ];
  return () => {
    latest = undefined;
    subscriptions.forEach((unsubscribe) => unsubscribe());
  };
}
