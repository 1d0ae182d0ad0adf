import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const workspaceFeature: UiFeature = {
  toolCards: { diff: lazy(async () => ({ default: (await import('./diff-card')).DiffCard })) },
};
