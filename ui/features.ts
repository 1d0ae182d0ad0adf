import type { UiFeature } from './shell/slots';

export const features: UiFeature[] = [];
