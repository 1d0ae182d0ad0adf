import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const todosFeature: UiFeature = {
  toolCards: {
    // Only the card can tell whether it is the latest.
    todos: {
      Body: lazy(async () => ({ default: (await import('./todos')).TodosCard })),
      isShown: () => true,
      speaksToUser: true,
    },
  },
  dialogs: { todos: lazy(async () => ({ default: (await import('./todos')).TodosDialog })) },
  composerChips: [lazy(async () => ({ default: (await import('./progress-chip')).ProgressChip }))],
};
