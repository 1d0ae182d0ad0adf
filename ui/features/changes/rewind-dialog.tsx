import { useCallback, useEffect, useId, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { RewindPlan } from '../../../shared/contract/changes';
import { messageOf } from '../../../shared/errors';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { DialogButtons } from '../../components/dialog-buttons';
import { Checkbox } from '../../components/fields';
import { announce } from '../../components/live-region';
import { Note } from '../../components/note';
import { useChat } from '../../shell/chat-store';
import { openDialog } from '../../shell/dialogs';
import { returnToDraft } from '../../shell/draft-store';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './changes.css';
import { RewindFiles } from './rewind-files';
import { useWork } from '../../components/use-work';

const wordings = {
  rewind: {
    verb: 'Rewind',
    lead: 'Go back to just before this message.',
    news: 'Rewound. Your message is in the box.',
  },
  restore: { verb: 'Restore', lead: 'Go back to how things stood above this line.', news: 'Restored.' },
};

export function RewindDialog(props: DialogProps): ReactNode {
  return <GoingBack {...props} kind="rewind" />;
}

/** For a divider whose files went back too. */
export function RestoreDialog(props: DialogProps): ReactNode {
  return <GoingBack {...props} kind="restore" />;
}

function GoingBack({ chatId, row = 0, close, kind }: DialogProps & { kind: keyof typeof wordings }): ReactNode {
  const { plan, problem, planAgain } = usePlan(chatId, row);
  const [wantsFiles, setWantsFiles] = useState(true);
  const [conversation, setConversation] = useState(true);
  const [areFilesDone, setFilesDone] = useState(false);
  const isIdle = useChat(({ chat }) => chat?.activity.kind === 'idle');
  const work = useWork();
  const { verb, lead, news } = wordings[kind];
  const files = wantsFiles && plan?.going.length ? plan.digest : undefined;
  const shownProblem = work.problem ?? problem;
  const canGo = (plan || !wantsFiles) && (conversation || files) && isIdle && !work.isPending;

  async function goBack(): Promise<void> {
    const message = await rpc.request('changes/rewind', { chatId, row, conversation, files }).catch(async (error) => {
      await planAgain();
      throw error;
    });
    if (!conversation) return setFilesDone(true);
    if (message) returnToDraft(chatId, message);
    flushSync(close);
    announce(news);
  }

  if (areFilesDone) return <FilesDone close={close} />;
  return (
    <Dialog title={verb} className="rewind" close={close}>
      <div className="dialog-content">
        <p>{lead}</p>
        <div className="rewind-choices" role="group" aria-label="What goes back">
          <Checkbox label="Conversation" value={conversation} onChange={setConversation} />
          <Checkbox label="Files" value={wantsFiles} onChange={setWantsFiles} />
        </div>
        {wantsFiles && plan && <RewindFiles plan={plan} />}
        {wantsFiles && !plan && !problem && <p className="change-remark">Checking the files…</p>}
        <p className="change-remark">
          {wantsFiles
            ? 'What the agent’s edits and commands changed in the workspace goes back, but not ignored files.'
            : 'All files stay as they are.'}{' '}
          You can undo this {conversation ? 'with Restore, on the line that it leaves in the chat' : 'in Changes'}.
        </p>
        {!isIdle && !work.isPending && <Note kind="info">Not while the chat is running.</Note>}
        {shownProblem && <Note kind="error">{shownProblem}</Note>}
        <DialogButtons verb={verb} disabled={!canGo} act={() => work.start(goBack)} close={close} />
      </div>
    </Dialog>
  );
}

/** Files that go back alone leave no divider, so this says where to undo that. */
function FilesDone({ close }: { close(): void }): ReactNode {
  const textId = useId();
  return (
    <Dialog title="The files went back" className="rewind" warningId={textId} close={close}>
      <div className="dialog-content">
        <p id={textId}>The conversation is as it was. To undo this, choose Undo on the newest record in Changes.</p>
        <div className="dialog-buttons">
          <Button secondary onClick={() => openDialog('changes')}>
            Show changes
          </Button>
          <Button data-initial-focus onClick={close}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

function usePlan(chatId: string, row: number): { plan?: RewindPlan; problem?: string; planAgain(): Promise<void> } {
  const [state, setState] = useState<{ plan?: RewindPlan; problem?: string }>({});
  const planAgain = useCallback(
    () =>
      rpc.request('changes/plan-rewind', { chatId, row }).then(
        (plan) => setState({ plan }),
        (error) => setState({ problem: messageOf(error) }),
      ),
    [chatId, row],
  );
  useEffect(() => void planAgain(), [planAgain]);
  return { ...state, planAgain };
}
