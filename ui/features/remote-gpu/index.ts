import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const remoteFeature: UiFeature = {
  dialogs: { remote: lazy(async () => ({ default: (await import('./remote-dialog')).RemoteDialog })) },
};
