import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { RevisionHistory } from '../../../shared/contract/refine';
import { messageOf } from '../../../shared/errors';
import { dateAndTime } from '../../components/date-and-time';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { Facts } from '../../components/facts';
import '../../components/fields.css';
import { LinkButton } from '../../components/link-button';
import { announce } from '../../components/live-region';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './revisions.css';
import { useSkills } from './store';

type Recorded = RevisionHistory['revisions'][number];

const STATUSES: Record<Recorded['status'], string> = {
  prepared: 'interrupted while it was applied',
  committed: 'applied',
  rollback_prepared: 'interrupted while it was rolled back',
  rolled_back: 'rolled back',
};

export function RevisionsDialog({ chatId, close }: DialogProps): ReactNode {
  const [history, setHistory] = useState<RevisionHistory>();
  const pending = useSkills((state) => state.pending);
  const work = useWork();
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => {
    rpc
      .request('refine/history', {})
      .then(setHistory, (error: unknown) => setHistory({ revisions: [], problem: messageOf(error) }));
  }, []);

  const finish = (request: () => Promise<unknown>, news?: string) => work.start(() => request().then(close), news);
  async function rollBack(id: string): Promise<void> {
    if (await rpc.request('refine/rollback', { chatId, id })) return close();
    content.current?.focus();
    setHistory(await rpc.request('refine/history', {}));
    announce('The file already had its earlier text, so the revision counts as rolled back.');
  }
  const diffButton = (id: string) => (
    <Button
      secondary
      aria-label={`Show diff of ${id}`}
      onClick={() => work.start(() => rpc.request('refine/show-diff', { id }), 'The diff is open.')}
    >
      Show diff
    </Button>
  );

  return (
    <Dialog title="Skill revisions" className="revisions" close={close}>
      <div ref={content} className="dialog-content" tabIndex={-1} data-initial-focus>
        {work.problem && <Note kind="error">{work.problem}</Note>}
        {history?.problem && <Note kind="warning">{history.problem}</Note>}
        {pending && (
          <section>
            <h3>{`${pending.skill} · ${pending.id} · preview`}</h3>
            <div className="button-row">
              <Button onClick={() => finish(() => rpc.request('refine/apply', { chatId, id: pending.id }))}>
                Apply…
              </Button>
              {diffButton(pending.id)}
              <Button
                secondary
                onClick={() => finish(() => rpc.request('refine/discard', {}), 'The preview is discarded.')}
              >
                Discard
              </Button>
            </div>
          </section>
        )}
        {history?.revisions.map((revision) => (
          <section key={revision.id}>
            <Record revision={revision} />
            <div className="button-row">
              {diffButton(revision.id)}
              {revision.status !== 'rolled_back' && (
                <Button
                  secondary
                  aria-label={`Roll back ${revision.id}`}
                  onClick={() => work.start(() => rollBack(revision.id))}
                >
                  Roll back…
                </Button>
              )}
            </div>
          </section>
        ))}
        {history?.revisions.length ? (
          <LinkButton onClick={() => finish(() => rpc.request('refine/show-records', {}))}>Open as JSON</LinkButton>
        ) : (
          history &&
          !pending && <p className="field-hint">None yet. Send /refine with a skill’s name and a correction.</p>
        )}
      </div>
    </Dialog>
  );
}

function Record({ revision }: { revision: Recorded }): ReactNode {
  const { id, skill, status, correction, target, model, createdAt, updatedAt, beforeSha256, afterSha256 } = revision;
  return (
    <>
      <h3>{`${skill} · ${id} · ${STATUSES[status]}`}</h3>
      <p>{correction}</p>
      <details>
        <summary>Details</summary>
        <Facts
          facts={{
            File: target.path,
            Model: `${model.model} (${model.provider})`,
            Made: dateAndTime(createdAt),
            Changed: dateAndTime(updatedAt),
            'SHA-256 before': beforeSha256,
            'SHA-256 after': afterSha256,
          }}
        />
      </details>
    </>
  );
}
