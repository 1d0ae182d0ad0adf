import type { UiFeature } from '../../shell/slots';

export const configurationFeature: UiFeature = {};
