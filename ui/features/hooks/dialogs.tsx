import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import type { HookComponent, HookInventory } from '../../../shared/contract/hooks';
import { messageOf } from '../../../shared/errors';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { LinkButton } from '../../components/link-button';
import { StoredProblem } from '../../components/stored-problem';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { openDialog } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { ComponentView, titleOf } from './component-view';
import './hooks.css';

const LIMITS = 'A hook can advise the model, notify you or ask for a compaction. It runs nothing and approves nothing.';
const NONE = 'There are no hooks. They come from .outrigger/hooks.json, installed bundles and extensions.';

export function InventoryDialog({ close }: DialogProps): ReactNode {
  return <HooksDialog title="Lifecycle hooks" close={close} />;
}

export function ManageDialog({ close }: DialogProps): ReactNode {
  return <HooksDialog title="Manage lifecycle hooks" canDecide close={close} />;
}

function HooksDialog({ title, canDecide, close }: { title: string; canDecide?: boolean; close(): void }): ReactNode {
  const [{ inventory, problem }, setState] = useState<{ inventory?: HookInventory; problem?: string }>({});
  const work = useWork();
  const region = useRef<HTMLElement>(null);
  const summaryId = useId();
  // What is shown changes only after a decision, never under the eyes of someone about to make one.
  useEffect(() => void readInventory().then(setState), []);

  function decide(request: () => Promise<void>, news: string): void {
    work.start(() => request().finally(() => readInventory().then(setState)), news);
  }

  useEffect(() => {
    // The button that was pressed may be gone.
    if (document.activeElement === document.body) region.current?.focus();
  }, [inventory]);

  const startOver = () => decide(() => rpc.request('hooks/reset', {}), 'Started over.');
  const { components = [], problems = [], decisionsProblem } = inventory ?? {};
  return (
    <Dialog title={title} className="hooks" close={close}>
      {work.problem && <Note kind="error">{work.problem}</Note>}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <section ref={region} className="dialog-content" aria-labelledby={summaryId} tabIndex={0} data-initial-focus>
        <p id={summaryId} className="hooks-aside" role="status">
          {inventory ? summarize(inventory, canDecide) : !problem && 'Looking for hooks…'}
        </p>
        {problem && <Note kind="error">{problem}</Note>}
        {decisionsProblem && (
          <StoredProblem problem={decisionsProblem} startOver={canDecide ? startOver : undefined}>
            All hooks are off for now.
          </StoredProblem>
        )}
        {problems.map((text) => (
          <Note key={text} kind="warning">
            {text}
          </Note>
        ))}
        {components.map((component) => (
          <ComponentView key={component.id} component={component}>
            {canDecide && !decisionsProblem && <Decision component={component} decide={decide} />}
          </ComponentView>
        ))}
      </section>
    </Dialog>
  );
}

function readInventory(): Promise<{ inventory?: HookInventory; problem?: string }> {
  return rpc.request('hooks/list', {}).then(
    (inventory) => ({ inventory }),
    (error: unknown) => ({ problem: messageOf(error) }),
  );
}

function summarize({ components }: HookInventory, canDecide?: boolean): ReactNode {
  if (components.length === 0) return NONE;
  if (canDecide) return `${LIMITS} What you enable is on in this workspace until it changes.`;
  return (
    <>
      {LIMITS} <LinkButton onClick={() => openDialog('manage-hooks')}>Turn hooks on or off</LinkButton>
    </>
  );
}

interface DecisionProps {
  component: HookComponent;
  decide(request: () => Promise<void>, news: string): void;
}

/** One button stays through each change of state, and so keeps the focus. */
function Decision({ component, decide }: DecisionProps): ReactNode {
  const { id, state, digest } = component;
  const title = titleOf(component);
  if (!digest && state === 'off') return null;
  const disable = { label: 'Disable', run: () => rpc.request('hooks/disable', { id }) };
  const enable = digest &&
    state !== 'on' && { label: 'Enable', run: () => rpc.request('hooks/enable', { id, digest }) };
  const buttonFor = ({ label, run }: typeof disable) => (
    <Button
      secondary={label === disable.label}
      aria-label={`${label} ${title}`}
      // The second half of a double click would undo the first.
      onClick={({ detail }) => detail > 1 || decide(run, `${label}d ${title}.`)}
    >
      {label}
    </Button>
  );
  return (
    <div className="button-row">
      {buttonFor(enable || disable)}
      {enable && state === 'lapsed' && buttonFor(disable)}
    </div>
  );
}
