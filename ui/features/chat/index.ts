import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';
import { slashCommandTrigger } from './slash-commands';

export const chatFeature: UiFeature = {
  dialogs: {
    history: lazy(async () => ({ default: (await import('./history-dialog')).HistoryDialog })),
    help: lazy(async () => ({ default: (await import('./help-dialog')).HelpDialog })),
  },
  composerTriggers: [slashCommandTrigger],
};
