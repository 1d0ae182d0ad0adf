import { lazy } from 'react';
import type { BrowserCardData } from '../../../shared/contract/browser';
import type { UiFeature } from '../../shell/slots';

export const browserFeature: UiFeature = {
  toolCards: {
    browser: {
      Body: lazy(async () => ({ default: (await import('./browser-card')).BrowserCard })),
      showsImages: true,
      isShown: ({ card }) => (card?.data as BrowserCardData | undefined)?.screenshot !== undefined,
    },
  },
};
