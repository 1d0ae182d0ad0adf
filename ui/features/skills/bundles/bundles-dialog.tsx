import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { UNINSTALL_WARNING, type Bundle } from '../../../../shared/bundles';
import type { BundleListing } from '../../../../shared/contract/bundles';
import { messageOf } from '../../../../shared/errors';
import { Button } from '../../../components/button';
import { Confirmation } from '../../../components/confirmation';
import { Dialog } from '../../../components/dialog';
import { StoredProblem } from '../../../components/stored-problem';
import { announce } from '../../../components/live-region';
import { rpc } from '../../../shell/rpc';
import type { DialogProps } from '../../../shell/slots';
import { BundleItem } from './bundle-item';
import { ReviewDialog } from './review-dialog';
import { SourceForm } from './source-form';

/** The dialog above the list. */
type Task = { kind: 'install' | 'reset'; bundle?: undefined } | { kind: 'update' | 'uninstall'; bundle: Bundle };

export function BundlesDialog({ close }: DialogProps): ReactNode {
  const [listing, setListing] = useState<BundleListing>();
  const [task, setTask] = useState<Task>();
  const [outcome, setOutcome] = useState<{ news: string }>();
  const footer = useRef<HTMLDivElement>(null);
  const { bundles = [], problem } = listing ?? {};

  const refresh = useCallback(() => list().then(setListing), []);
  useEffect(() => void refresh(), [refresh]);

  // Only now are the dialogs above gone, which would have kept the focus and silenced the news.
  useEffect(() => {
    if (!outcome) return;
    announce(outcome.news);
    if (document.hasFocus()) footer.current?.querySelector('vscode-button')?.focus();
  }, [outcome]);

  // A task can fail because another window has changed the list.
  function cancel(): void {
    setTask(undefined);
    void refresh();
  }

  async function finish(news: string): Promise<void> {
    await refresh();
    setTask((open) => (open === task ? undefined : open));
    setOutcome({ news });
  }

  async function uninstall({ name, digest }: Bundle): Promise<void> {
    await rpc.request('bundles/uninstall', { name, digest });
    await finish(`Uninstalled ${name}.`);
  }

  return (
    <>
      <Dialog title="Skill bundles" close={close}>
        <div className="dialog-content bundles">
          {problem && <StoredProblem problem={problem} startOver={() => setTask({ kind: 'reset' })} />}
          {listing && !problem && bundles.length === 0 && (
            <p>
              No bundle is installed. A bundle brings skills and prompts from one GitHub commit to all your workspaces.
            </p>
          )}
          {bundles.length > 0 && (
            <ul className="bundle-list" aria-label="Installed bundles">
              {bundles.map((bundle) => (
                <BundleItem key={bundle.name} bundle={bundle} begin={(kind) => setTask({ kind, bundle })} />
              ))}
            </ul>
          )}
          <div ref={footer} className="dialog-buttons">
            <Button data-initial-focus disabled={Boolean(problem)} onClick={() => setTask({ kind: 'install' })}>
              Install from GitHub…
            </Button>
          </div>
        </div>
      </Dialog>
      {(task?.kind === 'install' || task?.kind === 'update') && (
        <SourceForm updates={task.bundle} finish={finish} close={cancel} />
      )}
      {task?.kind === 'uninstall' && (
        <ReviewDialog
          verb="Uninstall"
          bundle={task.bundle}
          warning={UNINSTALL_WARNING}
          act={() => uninstall(task.bundle)}
          close={cancel}
        />
      )}
      {task?.kind === 'reset' && (
        <Confirmation
          title="Start over with no bundles?"
          verb="Set the list aside"
          news="Started over."
          act={() => rpc.request('bundles/reset', {}).then(() => finish('No bundle is installed.'))}
          close={cancel}
        >
          A copy of the damaged list is kept. You will have to install each bundle again.
        </Confirmation>
      )}
    </>
  );
}

function list(): Promise<BundleListing> {
  return rpc
    .request('bundles/list', {})
    .catch((error: unknown) => ({ bundles: [], problem: { kind: 'unreadable', message: messageOf(error) } }));
}
