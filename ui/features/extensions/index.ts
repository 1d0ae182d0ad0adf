import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const extensionsFeature: UiFeature = {
  dialogs: { 'model-access': lazy(async () => ({ default: (await import('./access-dialog')).AccessDialog })) },
  toolCards: { 'extension-tool': { Body: lazy(async () => ({ default: (await import('./tool-card')).ToolCard })) } },
};
