import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const memoryFeature: UiFeature = {
  dialogs: { 'chat-search': lazy(async () => ({ default: (await import('./search-dialog')).ChatSearchDialog })) },
};
