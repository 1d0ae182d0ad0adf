import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { Attachment } from '../../../shared/attachments';
import type { Scope } from '../../../shared/permissions';
import { useChat } from '../../shell/chat-store';
import { useDraft } from '../../shell/draft-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

export const useActiveFile: UseBoundStore<StoreApi<{ attachment?: Attachment }>> = create(() => ({}));

/** Follows the editor until the returned function is called. The chip does this, so nothing goes along unseen. */
export function watchActiveFile(): () => void {
  let answerIsStale = false;
  const unsubscribe = rpc.on('editor/active', ({ attachment }) => {
    answerIsStale = true;
    useActiveFile.setState({ attachment });
  });
  rpc.request('editor/active', {}).then((attachment) => {
    if (!answerIsStale) useActiveFile.setState({ attachment });
  }, reportProblem);
  return () => {
    answerIsStale = true;
    unsubscribe();
    useActiveFile.setState({ attachment: undefined });
  };
}

/** A chat that is limited to one file takes no other along. */
export function withinScope(attachment: Attachment | undefined, scope: Scope | undefined): Attachment | undefined {
  return scope?.kind === 'file' && scope.uri !== attachment?.uri ? undefined : attachment;
}

export function attachActiveFile(): Attachment[] {
  const attachment = withinScope(useActiveFile.getState().attachment, useChat.getState().chat?.selection.scope);
  return attachment && attachment.uri !== useDraft.getState().draft.dismissedEditor ? [attachment] : [];
}
