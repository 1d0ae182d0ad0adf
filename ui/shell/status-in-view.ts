import { create, type StoreApi, type UseBoundStore } from 'zustand';

/** Whether the transcript shows its end, where its status line is. The composer then need not repeat it. */
export const useStatusInView: UseBoundStore<StoreApi<boolean>> = create(() => false);
