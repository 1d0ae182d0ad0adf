import { lazy } from 'react';
import type { CommandCardData } from '../../../shared/commands';
import type { UiFeature } from '../../shell/slots';

export const terminalFeature: UiFeature = {
  toolCards: {
    command: {
      Body: lazy(async () => ({ default: (await import('./command-card')).CommandCard })),
      Approval: lazy(async () => ({ default: (await import('./command-approval')).CommandApproval })),
      coversResult: true,
      isShown({ state, card }) {
        const { output, blocked, warning, onlyReads } = card!.data as CommandCardData;
        if (warning) return true;
        return state === 'running' ? !onlyReads : state === 'failed' && Boolean(output || blocked);
      },
    },
  },
  dialogs: {
    'allowed-commands': lazy(async () => ({
      default: (await import('./allowed-commands-dialog')).AllowedCommandsDialog,
    })),
  },
};
