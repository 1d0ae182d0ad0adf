import type { Feature } from '../../core/feature';

/** The way back into a result that the model got only a reference to. */
export const resultsFeature: Feature = { tools: async () => (await import('./tools')).resultTools() };
