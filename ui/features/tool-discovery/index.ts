import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const discoveryFeature: UiFeature = {
  dialogs: { 'run-tool': lazy(async () => ({ default: (await import('./tool-picker')).ToolPicker })) },
};
