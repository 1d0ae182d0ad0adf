import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const diagnoseFeature: UiFeature = {
  dialogs: { diagnose: lazy(async () => ({ default: (await import('./diagnose-dialog')).DiagnoseDialog })) },
};
