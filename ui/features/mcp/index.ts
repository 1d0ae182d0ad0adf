import type { UiFeature } from '../../shell/slots';

export const mcpFeature: UiFeature = {};
