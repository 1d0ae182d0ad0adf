import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { Attachment } from '../../../shared/attachments';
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

export function attachActiveFile(): Attachment[] {
  const { attachment } = useActiveFile.getState();
  return attachment && attachment.uri !== useDraft.getState().draft.dismissedEditor ? [attachment] : [];
}
