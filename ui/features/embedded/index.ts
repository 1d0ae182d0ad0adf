import type { UiFeature } from '../../shell/slots';

export const embeddedFeature: UiFeature = {};
