import { create, type StoreApi, type UseBoundStore } from 'zustand';

/** The query outlives the dialog, so that a bare /search goes back to the results. */
export const useSearch: UseBoundStore<StoreApi<{ query: string; reindexes: boolean }>> = create(() => ({
  query: '',
  reindexes: false as boolean,
}));
