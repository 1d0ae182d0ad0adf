import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const toolUsageFeature: UiFeature = {
  composerStatus: [lazy(async () => ({ default: (await import('./tip')).Tip }))],
  dialogs: { 'tool-usage': lazy(async () => ({ default: (await import('./analysis-dialog')).AnalysisDialog })) },
};
