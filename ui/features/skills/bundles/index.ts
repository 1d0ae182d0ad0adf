import type { UiFeature } from '../../../shell/slots';

export const bundlesFeature: UiFeature = {};
