import type { UiFeature } from '../../shell/slots';

export const skillsFeature: UiFeature = {};
