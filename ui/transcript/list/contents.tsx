import type { ReactNode } from 'react';
import type { Attachment } from '../../../shared/attachments';
import { features } from '../../features';
import { Boundary } from '../../shell/boundary';
import { useView } from '../view';

/** A message lists its files itself, below its text. */
export function withFilesOnly<Message extends { attachments: Attachment[] }>(message: Message): Message {
  return { ...message, attachments: message.attachments.filter(({ kind }) => kind === 'file') };
}

/** The other attachments, such as images, stand above it. */
export function Contents({ attachments }: { attachments: Attachment[] }): ReactNode {
  const { chatId } = useView();
  const others = attachments.filter(({ kind }) => kind !== 'file');
  const Shown = features.find(({ messageContents }) => messageContents)?.messageContents;
  if (!Shown || others.length === 0) return null;
  return (
    <Boundary name="An attachment">
      <Shown chatId={chatId} attachments={others} />
    </Boundary>
  );
}
