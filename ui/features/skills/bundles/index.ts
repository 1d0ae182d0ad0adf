import { lazy } from 'react';
import type { UiFeature } from '../../../shell/slots';

export const bundlesFeature: UiFeature = {
  dialogs: { bundles: lazy(async () => ({ default: (await import('./bundles-dialog')).BundlesDialog })) },
  toolCards: { bundle: { Body: lazy(async () => ({ default: (await import('./bundle-card')).BundleCard })) } },
};
