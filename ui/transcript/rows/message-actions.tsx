import type { MouseEvent, ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { ReplyRow, UserRow } from '../../../shared/rows';
import { IconButton } from '../../components/icon-button';
import { features } from '../../features';
import { openDialog } from '../../shell/dialogs';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import { CopyButton } from '../copy-button';
import { useIsIdle, useView } from '../view';
import { openBranchingDialog } from './branching-dialog';
import { setEdit } from './edits';
import { readWholeText } from './message-text';

export function UserActions({ index, row }: { index: number; row: UserRow }): ReactNode {
  const { chatId, viewport } = useView();

  async function edit({ currentTarget }: MouseEvent): Promise<void> {
    const article = currentTarget.closest('article');
    const text = await readWholeText(chatId, index, row);
    viewport.goTo(index);
    flushSync(() => setEdit(chatId, index, text));
    const field = article?.querySelector('textarea');
    if (!article || !field) return;
    field.focus({ preventScroll: true });
    field.setSelectionRange(text.length, text.length);
    viewport.reveal(index, article);
  }

  return (
    <>
      <CopyButton label="Copy your message" text={() => readWholeText(chatId, index, row)} />
      <IdleAction icon="edit" label="Edit" run={edit} />
      {features
        .flatMap(({ messageActions = [] }) => messageActions)
        .map(({ dialog, onlyShows, ...shown }) =>
          onlyShows ? (
            <IconButton key={dialog} {...shown} onClick={() => openDialog(dialog, index)} />
          ) : (
            <IdleAction key={dialog} {...shown} run={async () => openBranchingDialog(dialog, index, viewport)} />
          ),
        )}
      <Fork index={index} />
    </>
  );
}

export function ReplyActions({ index, row }: { index: number; row: ReplyRow }): ReactNode {
  const { chatId, viewport } = useView();
  const regenerate = () => rpc.request('chat/resend', { chatId, row: index }).then(viewport.resume);
  return (
    <>
      {row.answer && <CopyButton label="Copy message" text={() => readWholeText(chatId, index, row)} />}
      <IdleAction icon="refresh" label="Regenerate" run={regenerate} />
      <Fork index={index} />
    </>
  );
}

function Fork({ index }: { index: number }): ReactNode {
  const { chatId } = useView();
  const fork = () => rpc.request('chat/fork', { chatId, row: index }).catch(reportProblem);
  return <IconButton icon="repo-forked" label="Fork" title="Fork into a new chat" onClick={fork} />;
}

interface IdleActionProps {
  icon: string;
  label: string;
  run(event: MouseEvent): Promise<void>;
}

/** Unavailable while the chat runs, but still there, so that it keeps the focus. */
function IdleAction({ icon, label, run }: IdleActionProps): ReactNode {
  const isIdle = useIsIdle();
  return (
    <IconButton
      icon={icon}
      label={label}
      title={isIdle ? label : `${label} (not while the chat is running)`}
      aria-disabled={!isIdle || undefined}
      onClick={(event) => isIdle && run(event).catch(reportProblem)}
    />
  );
}
