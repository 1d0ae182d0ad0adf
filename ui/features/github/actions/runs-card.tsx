import type { ReactNode } from 'react';
import type { RunsCardData } from '../../../../shared/github-actions';
import type { ToolCardProps } from '../../../shell/slots';
import { Frame, Headline, shortCommit } from './parts';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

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
                    dates.format(new Date(run.createdAt)),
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
