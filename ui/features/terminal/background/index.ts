import { lazy } from 'react';
import type { UiFeature } from '../../../shell/slots';

export const processesFeature: UiFeature = {
  dialogs: { terminal: lazy(async () => ({ default: (await import('./terminal-drawer')).TerminalDrawer })) },
  composerToolbar: [lazy(async () => ({ default: (await import('./terminal-button')).TerminalButton }))],
};
