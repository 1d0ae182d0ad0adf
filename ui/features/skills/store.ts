import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { PendingRevision } from '../../../shared/contract/refine';

/** `query` is the filter with which the list opens next. */
export const useSkills: UseBoundStore<StoreApi<{ query?: string; pending?: PendingRevision }>> = create(() => ({}));
