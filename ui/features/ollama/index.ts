import type { UiFeature } from '../../shell/slots';

export const ollamaFeature: UiFeature = {};
