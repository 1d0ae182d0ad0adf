export const DEFAULT_PROFILE: string = 'sol-6.1';

const openAi = (id: string, label: string, model: string) => ({
  id,
  label,
  model,
  provider: 'openai-compatible',
  reasoningEffort: 'medium',
  contextWindowTokens: 1_050_000,
  reservedOutputTokens: 128_000,
});

const claude = (id: string, label: string, model: string) => ({
  id,
  label,
  model,
  provider: 'anthropic',
  reasoningEffort: 'medium',
  contextWindowTokens: 1_000_000,
  maxOutputTokens: 16_384,
  reservedOutputTokens: 16_384,
});

/** Written as a user would write them in `outrigger.profiles`, and read the same way. */
export const BUILT_IN_PROFILES: unknown[] = [
  openAi(DEFAULT_PROFILE, 'GPT-6.1 Sol', 'gpt-6.1-sol'),
  openAi('luna-6', 'GPT-6 Luna', 'gpt-6-luna'),
  openAi('sol-6', 'GPT-6 Sol', 'gpt-6-sol'),
  openAi('astra-6', 'GPT-6 Astra', 'gpt-6-astra'),
  claude('opus-5.5', 'Claude Opus 5.5', 'claude-opus-5-5'),
  claude('sonnet-5.5', 'Claude Sonnet 5.5', 'claude-sonnet-5-5'),
  claude('haiku-5.5', 'Claude Haiku 5.5', 'claude-haiku-5-5'),
];
