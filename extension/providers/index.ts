import type { ServerKind } from '../../shared/models';
import type { Providers } from './provider';

export const httpProviders: Pick<Providers, ServerKind> = {
  'openai-compatible': async () => (await import('./openai/provider')).openAiProvider,
  anthropic: async () => (await import('./anthropic/provider')).anthropicProvider,
  ollama: async () => (await import('./ollama/provider')).ollamaProvider,
};
