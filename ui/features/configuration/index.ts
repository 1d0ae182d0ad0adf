import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const configurationFeature: UiFeature = {
  dialogs: {
    configuration: lazy(async () => ({ default: (await import('./configuration-dialog')).ConfigurationDialog })),
  },
};
