import type { Providers } from './provider';

export const httpProviders: Omit<Providers, 'vscode-lm'> = {
  'openai-compatible': async () => (await import('./openai/provider')).openAiProvider,
  anthropic: async () => (await import('./anthropic/provider')).anthropicProvider,
  ollama: async () => (await import('./ollama/provider')).ollamaProvider,
};
