import type { ReactNode } from 'react';
import type { RunsCardData } from '../../../../shared/github-actions';
import type { ToolCardProps } from '../../../shell/slots';
import { dateAndTime } from '../../../components/date-and-time';
import { Frame, Headline, shortCommit } from './parts';

export function RunsCard({ chatId, card }: ToolCardProps): ReactNode {
  return (
    <Frame<RunsCardData> chatId={chatId} card={card}>
      {({ runs }) =>
        runs.length > 0 && (
          <ul aria-label="Runs">
            {runs.map((run) => (
              <li key={run.id}>
                <Headline
                  of={run}
                  name={`${run.workflow}: ${run.title}`}
                  facts={[
                    run.attempt > 1 && `attempt ${run.attempt}`,
                    run.branch,
                    shortCommit(run.commit),
                    dateAndTime(run.createdAt),
                  ]}
                />
              </li>
            ))}
          </ul>
        )
      }
    </Frame>
  );
}
