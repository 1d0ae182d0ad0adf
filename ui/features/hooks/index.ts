import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const hooksFeature: UiFeature = {
  dialogs: {
    hooks: lazy(async () => ({ default: (await import('./dialogs')).InventoryDialog })),
    'manage-hooks': lazy(async () => ({ default: (await import('./dialogs')).ManageDialog })),
  },
};
