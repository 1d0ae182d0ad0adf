import type { UiFeature } from '../../shell/slots';

export const extensionsFeature: UiFeature = {};
