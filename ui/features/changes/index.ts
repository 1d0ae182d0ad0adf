import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const changesFeature: UiFeature = {
  changeFooter: lazy(async () => ({ default: (await import('./change-footer')).ChangeFooter })),
  restoredFiles: {
    Sentence: lazy(async () => ({ default: (await import('./restored-files')).RestoredFiles })),
    dialog: 'restore',
  },
  messageActions: [{ icon: 'discard', label: 'Rewind', dialog: 'rewind' }],
  dialogs: {
    changes: lazy(async () => ({ default: (await import('./changes-dialog')).ChangesDialog })),
    rewind: lazy(async () => ({ default: (await import('./rewind-dialog')).RewindDialog })),
    restore: lazy(async () => ({ default: (await import('./rewind-dialog')).RestoreDialog })),
  },
  composerToolbar: [lazy(async () => ({ default: (await import('./changes-button')).ChangesButton }))],
};
