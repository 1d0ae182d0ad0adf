import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const webFeature: UiFeature = {
  toolCards: { 'web-page': { Body: lazy(async () => ({ default: (await import('./web-page-card')).WebPageCard })) } },
};
