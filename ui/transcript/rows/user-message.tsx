import type { ReactNode } from 'react';
import type { Attachment } from '../../../shared/attachments';
import type { UserRow } from '../../../shared/rows';
import { features } from '../../features';
import { Boundary } from '../../shell/boundary';
import type { RowProps } from '../../shell/slots';
import { useExpanded, useView } from '../view';
import { useEdit } from './edits';
import { UserActions } from './message-actions';
import { MessageEditor } from './message-editor';
import { textIdOf } from './message-text';
import { Omission } from './omission';

export function UserMessage({ chatId, index, row }: RowProps<UserRow>): ReactNode {
  const edit = useEdit(chatId, index);
  const [isOpen, toggle] = useExpanded(index);
  const note = features.find(({ messageNote }) => messageNote)?.messageNote;
  if (edit !== undefined) {
    return (
      <>
        <MessageEditor index={index} text={edit} />
        <Attachments attachments={row.attachments} />
      </>
    );
  }
  return (
    <>
      <p id={textIdOf(index)} className="user-text" dir="auto" data-findable>
        {row.text}
      </p>
      <Omission index={index} count={row.omitted} />
      <Attachments attachments={row.attachments} />
      <div className="row-actions">
        <UserActions index={index} row={row} />
        {note && (
          <Boundary name="The usage">
            <note.Line chatId={chatId} index={index} row={row} isOpen={isOpen} toggle={toggle} />
          </Boundary>
        )}
      </div>
      {note && isOpen && (
        <Boundary name="The usage">
          <note.Details chatId={chatId} index={index} row={row} />
        </Boundary>
      )}
    </>
  );
}

/** A message on its way to the host. It takes the same room as the row that will replace it. */
export function OutgoingMessage({ text, attachments }: Omit<UserRow, 'kind'>): ReactNode {
  return (
    <div className="row row-user">
      <p className="user-text" dir="auto">
        {text}
      </p>
      <Attachments attachments={attachments} />
      <div className="row-actions" />
    </div>
  );
}

function Attachments({ attachments }: { attachments: Attachment[] }): ReactNode {
  const { chatId } = useView();
  const List = features.find(({ messageAttachments }) => messageAttachments)?.messageAttachments;
  if (attachments.length === 0 || !List) return null;
  return (
    <Boundary name="An attachment">
      <List chatId={chatId} attachments={attachments} />
    </Boundary>
  );
}
