import { lazy } from 'react';
import type { ToolRow } from '../../../../shared/rows';
import type { ToolCardKind } from '../../../shell/slots';

const isShown = ({ state }: ToolRow) => state === 'completed';

export const commitCards: Record<string, ToolCardKind> = {
  'github-commit': { Body: lazy(async () => ({ default: (await import('./commit-card')).CommitCard })), isShown },
  'github-pull': { Body: lazy(async () => ({ default: (await import('./pull-card')).PullCard })), isShown },
  'git-facts': { Body: lazy(async () => ({ default: (await import('./facts-card')).FactsCard })) },
};
