import type { UiFeature } from '../../shell/slots';

export const presetsFeature: UiFeature = {};
