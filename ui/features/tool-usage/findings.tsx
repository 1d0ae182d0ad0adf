import type { ReactNode } from 'react';
import type { Observation, ToolUsageReport } from '../../../shared/tool-usage';
import { Button } from '../../components/button';
import { Icon } from '../../components/icon';
import { Note } from '../../components/note';
import { useReportActions } from './report-actions';

const KINDS: { kind: Observation['kind']; heading: string; icon: string }[] = [
  { kind: 'repeated-failure', heading: 'Repeated failures', icon: 'error' },
  { kind: 'recovery', heading: 'Possible recoveries', icon: 'debug-restart' },
  { kind: 'sequence', heading: 'Recurring sequences', icon: 'list-ordered' },
];

export function Findings({ report }: { report: ToolUsageReport }): ReactNode {
  const { scope, gaps, observations } = report;
  const { inspect, copy, copied, problem } = useReportActions(report);
  return (
    <>
      <p>{scope}</p>
      {gaps.length > 0 && <Note kind="info">{gaps.join('\n')}</Note>}
      {KINDS.map(({ kind, heading, icon }) => {
        const found = observations.filter((observation) => observation.kind === kind);
        return (
          found.length > 0 && (
            <section key={kind} className="tool-usage-kind">
              <h3>
                <Icon name={icon} />
                {heading}
              </h3>
              <ul>
                {found.map(({ subject, finding }, position) => (
                  <li key={position}>
                    <div className="tool-usage-subject">{subject}</div>
                    <div className="tool-usage-quiet">{finding}</div>
                  </li>
                ))}
              </ul>
            </section>
          )
        );
      })}
      {observations.length === 0 ? (
        <p className="tool-usage-quiet">No repeated failure, recovery or recurring sequence was found.</p>
      ) : (
        <div className="tool-usage-actions">
          {problem && <Note kind="error">{problem}</Note>}
          <Note kind={copied ? 'pass' : 'info'}>{copied ?? 'These are leads, not causes. No model was asked.'}</Note>
          <div className="dialog-buttons">
            <Button secondary onClick={inspect}>
              Inspect evidence
            </Button>
            <Button onClick={copy}>Copy for new chat</Button>
          </div>
        </div>
      )}
    </>
  );
}
