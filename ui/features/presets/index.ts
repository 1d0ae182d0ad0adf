import { lazy } from 'react';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { UiFeature } from '../../shell/slots';

rpc.on('presets/clear-asked', () => {
  import('./clear').then(({ clearShownChat }) => clearShownChat()).catch(reportProblem);
});

export const presetsFeature: UiFeature = {
  dialogs: {
    presets: lazy(async () => ({ default: (await import('./presets-dialog')).PresetsDialog })),
    'save-preset': lazy(async () => ({ default: (await import('./save-dialog')).SaveDialog })),
  },
  composerChips: [lazy(async () => ({ default: (await import('./chip')).PresetChip }))],
};
