import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const accountFeature: UiFeature = {
  dialogs: { account: lazy(async () => ({ default: (await import('./account-dialog')).AccountDialog })) },
};
