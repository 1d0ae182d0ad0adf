import { lazy } from 'react';
import type { ToolCardKind } from '../../../shell/slots';

export const reviewCards: Record<string, ToolCardKind> = {
  'github-review-context': {
    Body: lazy(async () => ({ default: (await import('./context-card')).ContextCard })),
    isShown: () => true,
  },
  'github-review-draft': {
    Body: lazy(async () => ({ default: (await import('./draft-card')).DraftCard })),
    isShown: () => true,
  },
  'github-review-submission': {
    Body: lazy(async () => ({ default: (await import('./submission-card')).SubmissionCard })),
    Approval: lazy(async () => ({ default: (await import('./submission-card')).SubmissionApproval })),
    isShown: ({ state }) => state === 'completed',
  },
};
