import type { ReactNode } from 'react';
import type { LogCardData } from '../../../../shared/github-actions';
import type { ToolCardProps } from '../../../shell/slots';
import { LogLines } from './log-lines';
import { Frame, Headline, shortCommit } from './parts';

export function LogCard({ chatId, card }: ToolCardProps): ReactNode {
  return (
    <Frame<LogCardData> chatId={chatId} card={card}>
      {({ repository, runId, attempt, commit, job, lines }) => (
        <>
          <Headline
            of={job}
            name={job.name}
            facts={[repository, `run ${runId}`, attempt !== undefined && `attempt ${attempt}`, shortCommit(commit)]}
          />
          <LogLines label={`Log of ${job.name}`} lines={lines} />
        </>
      )}
    </Frame>
  );
}
