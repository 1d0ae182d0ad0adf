import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { closeDialog } from './dialogs';
import { rpc } from './rpc';

/** True from the host's request until the find bar has opened. */
export const useFindRequest: UseBoundStore<StoreApi<boolean>> = create<boolean>(() => false);

// Not in the transcript: "Find in Chat" may have opened this page, and comes before the transcript has loaded.
rpc.on('view/find', () => {
  closeDialog();
  useFindRequest.setState(true);
});
