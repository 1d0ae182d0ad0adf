import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const ollamaFeature: UiFeature = {
  dialogs: { ollama: lazy(async () => ({ default: (await import('./models-dialog')).ModelsDialog })) },
};
