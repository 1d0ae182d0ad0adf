import type { UiFeature } from '../../shell/slots';

export const hooksFeature: UiFeature = {};
