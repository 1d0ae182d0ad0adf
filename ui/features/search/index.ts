import { lazy } from 'react';
import { openDialog } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';
import type { UiFeature } from '../../shell/slots';
import { useSearch } from './store';

rpc.on('search/show', ({ query, reindexes = false }) => {
  useSearch.setState((state) => ({ query: query ?? state.query, reindexes }));
  openDialog('search');
});

export const searchFeature: UiFeature = {
  dialogs: { search: lazy(async () => ({ default: (await import('./search-dialog')).SearchDialog })) },
};
