import type { UiFeature } from '../../shell/slots';

export const agentsFeature: UiFeature = {};
