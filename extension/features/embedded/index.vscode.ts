import type { Feature } from '../../core/feature';
import type { Provider } from '../../providers/provider';

export function embeddedFeature(): Feature & { loadProvider(): Promise<Provider> } {
  return { loadProvider: () => Promise.reject(new Error('This build cannot run a model in the window.')) };
}
