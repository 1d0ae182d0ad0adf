import type { ReactNode } from 'react';
import type { ChatSummary } from '../../../shared/chats';
import { Confirmation } from '../../components/confirmation';
import { RenamePrompt } from '../../components/rename-prompt';
import { keepDialogDuring } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';

interface PromptProps {
  chat: ChatSummary;
  /** Takes effect at once, so that what is announced next goes to the history's live region. */
  close(): void;
}

export function RenameChatPrompt({ chat, close }: PromptProps): ReactNode {
  const rename = (title: string) => rpc.request('chats/rename', { chatId: chat.id, title }).then(close);
  return <RenamePrompt title="Rename chat" name={chat.title} act={rename} close={close} />;
}

export function DeletePrompt({ chat, close, onDeleted }: PromptProps & { onDeleted(): void }): ReactNode {
  async function remove(): Promise<void> {
    await keepDialogDuring(rpc.request('chats/delete', { chatId: chat.id }));
    close();
    onDeleted();
  }
  return (
    <Confirmation title="Delete chat?" verb="Delete" act={remove} news={`Deleted “${chat.title}”.`} close={close}>
      <strong>{chat.title}</strong> will be {chat.activity !== 'idle' && 'stopped and '}deleted for good.
    </Confirmation>
  );
}
