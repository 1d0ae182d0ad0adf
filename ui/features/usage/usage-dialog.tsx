import { useState, type ReactNode } from 'react';
import { Dialog } from '../../components/dialog';
import { LinkButton } from '../../components/link-button';
import { useShowsTokens } from '../../shell/chat-store';
import { openDialog } from '../../shell/dialogs';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { useChatUsage } from './chat-usage';
import { Figures } from './figures';
import { contextInFull, tallyFacts, turnFacts } from './wording';

export function UsageDialog({ chatId, close }: DialogProps): ReactNode {
  const usage = useChatUsage(chatId, (all) => all);
  const showsTokens = useShowsTokens();
  const { turn, chat, isFork, context } = usage ?? {};
  return (
    <Dialog title="Usage" className="usage-dialog" close={close}>
      <div className="dialog-content">
        {turn && turn.tally.requests > 0 && (
          <section>
            <h3>Last turn</h3>
            <Figures facts={turnFacts(turn, showsTokens)} tally={turn.tally} />
            {turn.requestId && <CopyId key={turn.requestId} id={turn.requestId} />}
          </section>
        )}
        <section>
          <h3>This chat</h3>
          {chat?.requests ? (
            <Figures facts={tallyFacts(chat, showsTokens)} tally={chat} />
          ) : (
            <p>No request has ended yet.</p>
          )}
          {isFork && <p className="usage-note">Counted from the fork. What came before counts in the original chat.</p>}
        </section>
        {showsTokens && context && (
          <section>
            <h3>Context</h3>
            <p>{contextInFull(context)}</p>
            <LinkButton onClick={() => openDialog('context')}>Show what it holds</LinkButton>
          </section>
        )}
        <section>
          <LinkButton onClick={() => openDialog('account')}>Show balance and limits</LinkButton>
        </section>
      </div>
    </Dialog>
  );
}

function CopyId({ id }: { id: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = () => rpc.request('editor/copy', { text: id }).then(() => setCopied(true), reportProblem);
  return <LinkButton onClick={copy}>{isCopied ? 'Request ID copied' : 'Copy request ID'}</LinkButton>;
}
