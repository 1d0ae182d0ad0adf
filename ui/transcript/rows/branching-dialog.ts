import { useChat } from '../../shell/chat-store';
import { openDialog, useDialog } from '../../shell/dialogs';
import type { Viewport } from '../list/viewport';

/** Opens a dialog that may take the chat back. If it has done so when it closes, the view goes to the new divider. */
export function openBranchingDialog(name: string, row: number, viewport: Viewport): void {
  const replaced = () => JSON.stringify(useChat.getState().chat?.replaced);
  const before = replaced();
  openDialog(name, row);
  const unsubscribe = useDialog.subscribe(() => {
    unsubscribe();
    if (replaced() !== before) viewport.resume();
  });
}
