import { useRef, useState, type ReactNode } from 'react';
import { HEALTH_LABELS, sectionsOf, tallyOf, type HealthResult, type HealthState } from '../../../shared/health';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { Icon } from '../../components/icon';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './diagnose.css';
import { useDiagnosis } from './use-diagnosis';

const ICONS: Record<HealthState, string> = {
  running: 'loading',
  passed: 'pass',
  failed: 'error',
  inapplicable: 'dash',
  cancelled: 'circle-slash',
};

export function DiagnoseDialog({ chatId, close }: DialogProps): ReactNode {
  const diagnosis = useDiagnosis(chatId);
  const { results, report, isRunning } = diagnosis;
  const [copied, setCopied] = useState<HealthResult[]>();
  const content = useRef<HTMLElement>(null);
  const failuresShown = useRef(0);
  const work = useWork();

  const copy = (text: string) =>
    work.start(() => rpc.request('editor/copy', { text }).then(() => setCopied(results)), 'Copied.');
  const act = (id: number) =>
    work.start(async () => {
      if (!(await rpc.request('diagnose/act', { id }))) return;
      // The button that has the focus is about to go.
      content.current?.focus();
      diagnosis.again();
    });

  function showNextFailure(): void {
    const failures = content.current!.querySelectorAll<HTMLElement>('.diagnose-failed');
    const next = failures[failuresShown.current++ % failures.length];
    next?.scrollIntoView({ block: 'start' });
    next?.focus();
  }

  const problem = diagnosis.problem ?? work.problem;
  const ended = results.filter(({ state }) => state !== 'running').length;
  const counted = results.length > 0 ? ` ${ended} of ${results.length} done` : '';
  return (
    <Dialog title="Health check" className="diagnose" close={close}>
      <div className="diagnose-tally">
        <span>{isRunning ? `Checking…${counted}` : tallyOf(results)}</span>
        {results.some(({ state }) => state === 'failed') && (
          <LinkButton onClick={showNextFailure}>Next failure</LinkButton>
        )}
      </div>
      {problem && <Note kind="error">{problem}</Note>}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <section ref={content} className="dialog-content" aria-label="Results" tabIndex={0} data-initial-focus>
        {sectionsOf(results).map(([section, within]) => (
          <div key={section}>
            <h3>{section}</h3>
            <ul aria-label={section}>
              {within.map((result) => (
                <Check key={result.id} result={result} act={act} />
              ))}
            </ul>
          </div>
        ))}
      </section>
      <div className="dialog-buttons">
        <Button secondary onClick={isRunning ? diagnosis.cancel : diagnosis.again}>
          {isRunning ? 'Cancel' : 'Check again'}
        </Button>
        <Button disabled={!report} onClick={() => copy(report ?? '')}>
          {copied === results ? 'Copied' : 'Copy report'}
        </Button>
      </div>
    </Dialog>
  );
}

function Check({ result, act }: { result: HealthResult; act(id: number): void }): ReactNode {
  const { id, name, state, address, summary, fix, action } = result;
  return (
    <li className={`diagnose-check diagnose-${state}`} tabIndex={-1}>
      <Icon name={ICONS[state]} spin={state === 'running'} />
      <div className="diagnose-heading">
        <h4>{name}</h4> <span className="diagnose-state">{HEALTH_LABELS[state]}</span>
      </div>
      {address && <code>{address}</code>}
      {summary && <p className="diagnose-summary">{summary}</p>}
      {fix && (
        <p className="diagnose-fix">
          <strong>Fix:</strong> {fix}
        </p>
      )}
      {action && (
        <LinkButton aria-label={`${action}: ${name}`} onClick={() => act(id)}>
          {action}
        </LinkButton>
      )}
    </li>
  );
}
