import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';
import { attachActiveFile } from './active-file';

export const editorFeature: UiFeature = {
  composerChips: [lazy(async () => ({ default: (await import('./active-file-chip')).ActiveFileChip }))],
  attachments: attachActiveFile,
};
