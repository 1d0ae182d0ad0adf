import { lazy } from 'react';
import type { PythonRunCardData } from '../../../shared/python';
import type { UiFeature } from '../../shell/slots';

export const pythonFeature: UiFeature = {
  toolCards: {
    'python-run': {
      Body: lazy(async () => ({ default: (await import('./run-card')).RunCard })),
      Approval: lazy(async () => ({ default: (await import('./run-card')).RunApproval })),
      showsImages: true,
      coversResult: true,
      isShown({ state, card }) {
        const { error, tables, artifacts } = card!.data as PythonRunCardData;
        if (state === 'running' || (state === 'failed' && error)) return true;
        return Boolean(tables?.length || artifacts?.some(({ image }) => image));
      },
    },
    'python-packages': { Body: lazy(async () => ({ default: (await import('./packages-card')).PackagesCard })) },
  },
  dialogs: { 'python-save': lazy(async () => ({ default: (await import('./save-dialog')).SaveDialog })) },
};
