import type { UiFeature } from '../../shell/slots';

export const remoteFeature: UiFeature = {};
