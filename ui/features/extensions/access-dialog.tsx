import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import type { Caller, ModelAccess } from '../../../shared/contract/extensions';
import { messageOf } from '../../../shared/errors';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { StoredProblem } from '../../components/stored-problem';
import { Facts } from '../../components/facts';
import { Note } from '../../components/note';
import { RevealedText } from '../../components/revealed-text';
import { useWork, type Work } from '../../components/use-work';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './extensions.css';
import { usageFacts } from './usage-facts';

const NONE = 'No extension has asked to use your models.';
const SOME = 'An allowed extension sends requests to your model servers at your cost. It is not given your keys.';

export function AccessDialog({ close }: DialogProps): ReactNode {
  const { access, failure } = useAccess();
  const work = useWork();
  const region = useRef<HTMLElement>(null);
  const summaryId = useId();
  const { callers = [], problem } = access ?? {};

  async function reset(): Promise<void> {
    await rpc.request('extensions/reset-access', {});
    // The button is about to go.
    region.current?.focus();
  }

  return (
    <Dialog title="Model access" className="model-access" close={close}>
      {work.problem && <Note kind="error">{work.problem}</Note>}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <section ref={region} className="dialog-content" aria-labelledby={summaryId} tabIndex={0} data-initial-focus>
        <p id={summaryId} className="extension-aside" role="status">
          {!access ? !failure && 'Loading…' : problem ? 'No extension is allowed for now.' : callers[0] ? SOME : NONE}
        </p>
        {failure && <Note kind="error">{failure}</Note>}
        {problem && <StoredProblem problem={problem} startOver={() => work.start(reset, 'Started over.')} />}
        {callers.map((caller) => (
          <CallerView key={caller.id} caller={caller} work={work} />
        ))}
      </section>
    </Dialog>
  );
}

function CallerView({ caller: { id, name, isAllowed, usage }, work }: { caller: Caller; work: Work }): ReactNode {
  const [verb, done] = isAllowed ? ['Revoke', 'Revoked'] : ['Allow', 'Allowed'];
  const toggle = () => rpc.request('extensions/set-access', { id, isAllowed: !isAllowed });
  return (
    <section className="caller" aria-label={id}>
      <h3>
        <RevealedText text={name} />
        {name.toLowerCase() !== id && <span className="extension-aside"> {id}</span>}
      </h3>
      <Facts facts={{ Access: isAllowed ? 'Allowed' : 'Not allowed', ...usageFacts(usage) }} />
      <div className="button-row">
        <Button
          secondary
          aria-label={`${verb} ${id}`}
          // The second half of a double click would undo the first.
          onClick={({ detail }) => detail > 1 || work.start(toggle, `${done} ${id}.`)}
        >
          {verb}
        </Button>
      </div>
    </section>
  );
}

function useAccess(): { access?: ModelAccess; failure?: string } {
  const [state, setState] = useState({});
  useEffect(() => {
    let latest = 0;
    async function load(): Promise<void> {
      const turn = ++latest;
      const loaded = await rpc.request('extensions/list-access', {}).then(
        (access) => ({ access }),
        (error: unknown) => ({ failure: messageOf(error) }),
      );
      if (turn === latest) setState(loaded);
    }
    void load();
    return rpc.on('extensions/changed', load);
  }, []);
  return state;
}
