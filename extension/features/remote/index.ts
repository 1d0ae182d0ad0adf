import type { Feature } from '../../core/feature';

export const noRemoteFeature: Feature = {};
