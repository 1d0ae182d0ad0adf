import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const compactionFeature: UiFeature = {
  toolCards: {
    compaction: {
      Body: lazy(async () => ({ default: (await import('./review-card')).ReviewCard })),
      Approval: lazy(async () => ({ default: (await import('./review-form')).ReviewForm })),
      speaksToUser: true,
      mark: ({ state }) => (state === 'waiting' ? { icon: 'question', text: 'Needs your review' } : undefined),
    },
  },
  dialogs: { checkpoint: lazy(async () => ({ default: (await import('./inspector')).Inspector })) },
};
