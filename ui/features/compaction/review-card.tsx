import { Fragment, type ReactNode } from 'react';
import type { ReviewCardData } from '../../../shared/compaction';
import type { ToolCardProps } from '../../shell/slots';
import './compaction.css';

export function ReviewCard({ card }: ToolCardProps): ReactNode {
  const { objective, constraints, nextSteps, corrections = [] } = card.data as ReviewCardData;
  const parts = {
    Objective: [objective],
    Constraints: constraints,
    'Next steps': nextSteps,
    'Your corrections': corrections,
  };
  return (
    <dl className="summary-parts">
      {Object.entries(parts).map(([name, lines]) => (
        <Fragment key={name}>
          {lines.length > 0 && <dt>{name}</dt>}
          {lines.map((line, position) => (
            <dd key={position}>{line}</dd>
          ))}
        </Fragment>
      ))}
    </dl>
  );
}
