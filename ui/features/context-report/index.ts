import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const contextFeature: UiFeature = {
  dialogs: { context: lazy(async () => ({ default: (await import('./context-dialog')).ContextDialog })) },
};
