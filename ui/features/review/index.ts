import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const reviewFeature: UiFeature = {
  toolCards: {
    diff: { Body: lazy(async () => ({ default: (await import('./diff-card')).DiffCard })), coversResult: true },
  },
  dialogs: { review: lazy(async () => ({ default: (await import('./review-dialog')).ReviewDialog })) },
};
