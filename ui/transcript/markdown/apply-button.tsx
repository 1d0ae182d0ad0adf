import { createContext, use, type Context, type ReactNode } from 'react';
import { IconButton } from '../../components/icon-button';
import { useChat } from '../../shell/chat-store';
import { openDialog } from '../../shell/dialogs';
import { dismissProblem, reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

/** True where every code block is known to be whole. */
export const OffersApply: Context<boolean> = createContext(false);

export function ApplyButton({ code, path }: { code: string; path?: string }): ReactNode {
  if (!use(OffersApply)) return null;
  const title = `Apply to ${path ?? 'the active file'}`;
  return (
    <IconButton icon="git-pull-request-go-to-changes" label="Apply" title={title} onClick={() => apply(code, path)} />
  );
}

function apply(code: string, path?: string): void {
  const shownChat = () => useChat.getState().chat?.id;
  const chatId = shownChat();
  if (!chatId) return;
  dismissProblem();
  rpc
    .request('review/apply-code', { chatId, code, path })
    .then((row) => shownChat() === chatId && openDialog('review', row), reportProblem);
}
