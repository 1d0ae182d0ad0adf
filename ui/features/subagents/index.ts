import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const subagentsFeature: UiFeature = {
  toolCards: {
    subagent: {
      Body: lazy(async () => ({ default: (await import('./subagent-card')).SubagentCard })),
      isShown: ({ state }) => state === 'running',
    },
  },
};
