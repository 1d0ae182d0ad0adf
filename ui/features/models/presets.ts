import type { ProviderKind } from '../../../shared/models';

export interface Preset {
  provider: ProviderKind;
  baseUrl: string;
  addressHint?: string;
  modelHint?: string;
  maySignIn?: boolean;
}

export type PresetName = 'OpenAI' | 'Anthropic' | 'OpenRouter' | 'Gemini' | 'Azure' | 'Ollama' | 'Custom';

export const presets: Record<PresetName, Preset> = {
  OpenAI: { provider: 'openai-compatible', baseUrl: 'https://api.openai.com/v1' },
  Anthropic: { provider: 'anthropic', baseUrl: 'https://api.anthropic.com' },
  OpenRouter: { provider: 'openai-compatible', baseUrl: 'https://openrouter.ai/api/v1', maySignIn: true },
  Gemini: { provider: 'openai-compatible', baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai' },
  Azure: {
    provider: 'openai-compatible',
    baseUrl: 'https://RESOURCE.openai.azure.com/openai/v1',
    addressHint: 'Replace RESOURCE with the name of your Azure resource.',
    modelHint: 'The name of your deployment.',
  },
  Ollama: { provider: 'ollama', baseUrl: 'http://127.0.0.1:11434' },
  Custom: { provider: 'openai-compatible', baseUrl: '', maySignIn: true },
};

export const protocols: { value: ProviderKind; label: string }[] = [
  { value: 'openai-compatible', label: 'OpenAI-compatible' },
  { value: 'anthropic', label: 'Anthropic' },
  { value: 'ollama', label: 'Ollama' },
];
