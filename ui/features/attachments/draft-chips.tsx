import { useEffect, type MouseEvent, type ReactNode } from 'react';
import type { Attachment } from '../../../shared/attachments';
import '../../components/file-chip.css';
import { keyOf } from '../../../shared/drafts';
import { IconButton } from '../../components/icon-button';
import { announce } from '../../components/live-region';
import { changeDraft, useDraft } from '../../shell/draft-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { ChatProps } from '../../shell/slots';
import './attachments.css';
import { nameOf, placeOf } from './naming';
import { OpenButton } from './open-button';
import { Thumbnail } from './thumbnail';

export function DraftChips({ chatId }: ChatProps): ReactNode {
  const attachments = useDraft((state) => state.draft.attachments);
  useEffect(() => rpc.on('attachments/detach', ({ name }) => void detach(name).catch(reportProblem)), []);

  function onRemove({ currentTarget, detail }: MouseEvent, attachment: Attachment): void {
    // The second half of a double click would land on the chip that takes this one's place.
    if (detail > 1) return;
    currentTarget.closest('.composer')?.querySelector('textarea')?.focus();
    remove([attachment]);
  }

  return attachments?.map((attachment) => (
    <span key={keyOf(attachment)} className="file-chip attachment-chip" title={placeOf(attachment)}>
      {attachment.kind === 'image' ? (
        <>
          <Thumbnail chatId={chatId} picture={attachment} size={64} />
          <span className="file-chip-name" aria-hidden="true">
            {nameOf(attachment)}
          </span>
        </>
      ) : (
        <OpenButton chatId={chatId} attachment={attachment} />
      )}
      <IconButton
        icon="close"
        label={`Remove ${nameOf(attachment)}`}
        onClick={(event) => onRemove(event, attachment)}
      />
    </span>
  ));
}

/** Without a name, all go, and the active file too. */
async function detach(name: string): Promise<void> {
  const active = await rpc.request('editor/active', {});
  const all = [...(useDraft.getState().draft.attachments ?? []), ...(active ? [active] : [])];
  const namesOf = (each: Attachment) => [nameOf(each), placeOf(each), each.path, each.path.split('/').at(-1)!];
  const wanted = name.replace(/^@/, '').toLowerCase();
  const gone = all.filter((each) => !name || namesOf(each).some((known) => known.toLowerCase() === wanted));
  if (gone.length === 0) throw new Error(name ? `Nothing named ${name} is attached.` : 'Nothing is attached.');
  if (active && gone.includes(active)) changeDraft({ dismissedEditor: active.uri });
  remove(gone);
}

function remove(gone: Attachment[]): void {
  changeDraft({ attachments: useDraft.getState().draft.attachments?.filter((each) => !gone.includes(each)) });
  announce(`Removed ${[...new Set(gone.map(nameOf))].join(', ')}.`);
}
