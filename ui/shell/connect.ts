import type { ChatStatus } from '../../shared/chats';
import type { OpenedChat } from '../../shared/contract/chat';
import { announce } from '../components/live-region';
import { useChat } from './chat-store';
import { closeDialogUnlessKept, openDialog } from './dialogs';
import { openDraft, returnToDraft, useDraft } from './draft-store';
import { dismissProblem, reportProblem } from './problems';
import { rememberChat, rpc } from './rpc';

/** Keeps the stores current from the host. Returns a function that ends it. */
export function connectToHost(): () => void {
  const noteFocus = () => void rpc.request('view/focused', {}).catch(reportProblem);
  window.addEventListener('focus', noteFocus);
  const subscriptions = [
    () => window.removeEventListener('focus', noteFocus),
    rpc.on('chat/opened', showChat),
    rpc.on('chat/status', (chat) => {
      if (chat.id === useChat.getState().chat?.id) showStatus(chat);
    }),
    rpc.on('view/environment', (environment) => useChat.setState({ environment })),
    rpc.on('view/visibility', ({ isVisible }) => useChat.setState({ isHidden: !isVisible })),
    rpc.on('view/announce', ({ text }) => announce(text)),
    rpc.on('view/draft', async ({ chatId, text }) => {
      // It joins the stored draft, which a page that is still loading would overwrite.
      if (!useChat.getState().chat) await ready;
      // Nor does a page know the draft of a chat that it has never shown.
      const { chatId: shown, parked } = useDraft.getState();
      if (!shown) return;
      returnToDraft(chatId in parked ? chatId : shown, { text });
      announce('The prompt is in the message box. Check it, and send it.');
    }),
    rpc.on('view/open-dialog', ({ name, row }) => openDialog(name, row)),
  ];
  const ready = rpc.request('view/ready', {}).then(({ chat, environment }) => {
    useChat.setState({ environment });
    // A chat that the host opened meanwhile is the newer one.
    if (!useChat.getState().chat) showChat(chat);
  }, reportProblem);
  // The page is shown, and may get the focus, before its scripts run.
  if (document.hasFocus()) noteFocus();
  return () => subscriptions.forEach((unsubscribe) => unsubscribe());
}

function showChat({ status, draft }: OpenedChat): void {
  const leaving = useChat.getState().chat;
  if (leaving && leaving.id !== status.id) {
    closeDialogUnlessKept();
    dismissProblem();
  }
  rememberChat(status.id);
  openDraft(status.id, draft);
  showStatus(status);
}

function showStatus(chat: ChatStatus): void {
  const known = useChat.getState().startedAt;
  const told = chat.elapsedMs === undefined ? undefined : Date.now() - chat.elapsedMs;
  // Statuses take uneven times to arrive, which must not make the clock stutter.
  const isSame = known !== undefined && told !== undefined && Math.abs(told - known) < 1000;
  useChat.setState({ chat, startedAt: isSame ? known : told });
}
