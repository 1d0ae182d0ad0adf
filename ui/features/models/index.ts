import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const modelsFeature: UiFeature = {
  dialogs: {
    models: lazy(async () => ({ default: (await import('./model-picker')).ModelPicker })),
    effort: lazy(async () => ({ default: (await import('./effort-picker')).EffortPicker })),
    provider: lazy(async () => ({ default: (await import('./provider-dialog')).ProviderDialog })),
  },
  welcome: [lazy(async () => ({ default: (await import('./welcome')).Welcome }))],
  composerChips: [lazy(async () => ({ default: (await import('./toolbar')).ModelProblem }))],
  composerToolbar: [
    lazy(async () => ({ default: (await import('./toolbar')).ModelButton })),
    lazy(async () => ({ default: (await import('./toolbar')).EffortButton })),
  ],
};
