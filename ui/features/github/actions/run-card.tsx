import type { ReactNode } from 'react';
import { hasFailed, type JobSummary, type RunCardData } from '../../../../shared/github-actions';
import { Note } from '../../../components/note';
import type { ToolCardProps } from '../../../shell/slots';
import { LogLines } from './log-lines';
import { Frame, Headline, shortCommit, stateWord } from './parts';

/** More jobs than this that did not fail are folded away. */
const MOST_UNFOLDED = 5;

export function RunCard({ chatId, card }: ToolCardProps): ReactNode {
  return (
    <Frame<RunCardData> chatId={chatId} card={card}>
      {({ repository, run, latestAttempt, jobs }) => {
        const others = jobs.filter((job) => !hasFailed(job));
        const attempt = latestAttempt > 1 && `attempt ${run.attempt} of ${latestAttempt}`;
        return (
          <>
            <Headline
              of={run}
              name={`${run.workflow}: ${run.title}`}
              facts={[attempt, repository, run.branch, shortCommit(run.commit)]}
            />
            <Jobs label="Failed jobs" jobs={jobs.filter(hasFailed)} />
            {others.length > MOST_UNFOLDED ? (
              <details>
                <summary>{countByState(others)}</summary>
                <Jobs label="Other jobs" jobs={others} />
              </details>
            ) : (
              <Jobs label="Other jobs" jobs={others} />
            )}
          </>
        );
      }}
    </Frame>
  );
}

function Jobs({ label, jobs }: { label: string; jobs: JobSummary[] }): ReactNode {
  if (jobs.length === 0) return null;
  return (
    <ul className="actions-jobs" aria-label={label}>
      {jobs.map((job) => (
        <li key={job.id}>
          <Headline of={job} name={job.name} />
          {job.failedSteps.map((step) => (
            <p key={step.number} className="actions-step">
              {stateWord(step)} at step {step.number}: <strong>{step.name}</strong>
            </p>
          ))}
          {job.excerpt && <LogLines label={`Log of ${job.name}`} lines={job.excerpt.lines} />}
          {job.excerpt?.note && (
            <Note kind={job.excerpt.lines.length > 0 ? 'info' : 'warning'}>{job.excerpt.note}</Note>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Such as "8 jobs: 7 passed, 1 skipped". */
function countByState(jobs: JobSummary[]): string {
  const words = jobs.map((job) => stateWord(job).toLowerCase());
  const counts = [...new Set(words)].map((word) => `${words.filter((each) => each === word).length} ${word}`);
  return `${jobs.length} jobs: ${counts.join(', ')}`;
}
