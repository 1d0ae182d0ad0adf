import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const permissionsFeature: UiFeature = {
  dialogs: {
    access: lazy(async () => ({ default: (await import('./access-picker')).AccessPicker })),
    machine: lazy(async () => ({ default: (await import('./machine-prompt')).MachinePrompt })),
    permissions: lazy(async () => ({ default: (await import('./permission-dialog')).PermissionDialog })),
  },
  composerChips: [lazy(async () => ({ default: (await import('./chips')).ScopeChip }))],
  composerToolbar: [lazy(async () => ({ default: (await import('./chips')).ModeChip }))],
};
