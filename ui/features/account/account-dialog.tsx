import { useState, type MouseEvent, type ReactNode } from 'react';
import type { Account } from '../../../shared/contract/account';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { Facts } from '../../components/facts';
import { announce } from '../../components/live-region';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './account-dialog.css';
import { Budgets } from './budgets';
import { useAccount } from './use-account';

const accessLabels: Record<Account['access'], string> = {
  'signed-in': 'Signed in',
  ended: 'The sign-in has ended',
  key: 'API key',
  'no-key': 'No key',
  embedded: 'The model runs in this window',
  editor: 'Through VS Code',
};

export function AccountDialog({ chatId, close }: DialogProps): ReactNode {
  const { account, failure, isReading, refresh } = useAccount(chatId);
  const work = useWork();
  const [isSigningIn, setSigningIn] = useState(false);
  const [advice, setAdvice] = useState<string>();

  function act(action: () => Promise<unknown>): void {
    work.start(async () => {
      setAdvice(undefined);
      await action();
      await refresh();
    });
  }

  async function signIn(): Promise<void> {
    setSigningIn(true);
    const isSignedIn = await rpc.request('account/sign-in', { chatId }).finally(() => setSigningIn(false));
    if (isSignedIn) announce('Signed in.');
  }

  async function signOut(): Promise<void> {
    setAdvice(await rpc.request('account/sign-out', { chatId }));
    announce('Signed out.');
  }

  function setKey(event: MouseEvent): void {
    const button = event.currentTarget as HTMLElement;
    // The editor's input box does not give the focus back to a webview when it closes.
    act(() => rpc.request('models/connect', { chatId }).finally(() => button.focus()));
  }

  // One button for all three, so that the focus stays on it.
  const sign = isSigningIn
    ? { label: 'Cancel sign-in', press: () => void rpc.request('account/cancel-sign-in', {}).catch(reportProblem) }
    : account?.access === 'signed-in'
      ? { label: 'Sign out', press: () => act(signOut) }
      : account?.canSignIn && { label: 'Sign in', press: () => act(signIn) };

  return (
    <Dialog title="Account & usage" close={close}>
      <div className="dialog-content account">
        <div className="account-report" aria-live="polite" aria-busy={isReading}>
          {account ? <Report account={account} /> : !failure && <p>Asking the server…</p>}
          {isSigningIn && <Note kind="info">Finish the sign-in in your browser.</Note>}
          {advice && <Note kind="info">{advice}</Note>}
        </div>
        {(work.problem ?? failure) && <Note kind="error">{work.problem ?? failure}</Note>}
        <div className="dialog-buttons">
          <Button secondary disabled={isReading || work.isPending} onClick={() => work.start(refresh, 'Refreshed.')}>
            Refresh
          </Button>
          {account && !['editor', 'embedded'].includes(account.access) && (
            <Button secondary disabled={work.isPending} onClick={setKey}>
              Set key…
            </Button>
          )}
          {sign && (
            <Button secondary={isSigningIn || account?.access !== 'no-key'} onClick={sign.press}>
              {sign.label}
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}

function Report({ account }: { account: Account }): ReactNode {
  const { server, gateway, access, statement, problem } = account;
  const note = statement ? statement.note : !problem && whyNoFigures(account);
  return (
    <>
      <Budgets budgets={statement?.budgets ?? []} />
      <Facts facts={{ Server: server, Gateway: gateway, Access: accessLabels[access], ...statement?.facts }} />
      {problem && <Note kind="warning">{problem}</Note>}
      {note && <Note kind="info">{note}</Note>}
    </>
  );
}

function whyNoFigures({ gateway, canSignIn, server }: Account): string {
  if (!gateway) return `${server} offers no balance or limits that Outrigger can read.`;
  return `${canSignIn ? 'Sign in or set a key' : 'Set a key'} to see your balance and limits.`;
}
