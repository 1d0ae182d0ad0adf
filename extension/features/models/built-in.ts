import { STARTER_MODEL } from '../../../shared/starter-model';
import type { Prices } from '../../core/model';

export const DEFAULT_PROFILE: string = 'sol-6.1';

const openAi = (id: string, label: string, model: string, input: number, output: number) => ({
  id,
  label,
  model,
  provider: 'openai-compatible',
  reasoningEffort: 'medium',
  contextWindowTokens: 1_050_000,
  reservedOutputTokens: 128_000,
  prices: { input, output, longPrompt: { aboveTokens: 272_000, input: input * 2, output: output * 1.5 } },
});

const claude = (id: string, label: string, model: string, prices: Prices) => ({
  id,
  label,
  model,
  provider: 'anthropic',
  reasoningEffort: 'medium',
  contextWindowTokens: 1_000_000,
  maxOutputTokens: 16_384,
  reservedOutputTokens: 16_384,
  prices,
});

const gemma = (size: string, revision: string) => ({
  id: `gemma-4-${size.toLowerCase()}`,
  label: `Gemma 4 ${size}`,
  provider: 'litert',
  model: `litert-community/gemma-4-${size}-it-litert-lm`,
  file: `gemma-4-${size}-it-web.litertlm`,
  revision,
  contextWindowTokens: 32_768,
  reservedOutputTokens: 4096,
});

/** Written as a user would write them in `outrigger.profiles`, and read the same way. Prices are those of December 2026. */
export const BUILT_IN_PROFILES: unknown[] = [
  openAi(DEFAULT_PROFILE, 'GPT-6.1 Sol', 'gpt-6.1-sol', 2, 10),
  openAi('luna-6', 'GPT-6 Luna', 'gpt-6-luna', 0.1, 0.5),
  openAi('sol-6', 'GPT-6 Sol', 'gpt-6-sol', 2, 10),
  openAi('astra-6', 'GPT-6 Astra', 'gpt-6-astra', 10, 50),
  claude('opus-5.5', 'Claude Opus 5.5', 'claude-opus-5-5', { input: 4, output: 20 }),
  claude('sonnet-5.5', 'Claude Sonnet 5.5', 'claude-sonnet-5-5', { input: 2, output: 10 }),
  claude('haiku-5.5', 'Claude Haiku 5.5', 'claude-haiku-5-5', {
    input: 0.1,
    output: 0.5,
    longPrompt: { aboveTokens: 100_000, input: 0.5, output: 2.5 },
  }),
  {
    ...STARTER_MODEL,
    provider: 'transformers',
    model: 'onnx-community/Qwen3-0.6B-ONNX',
    revision: 'da1453100cf3ff33ef56d17983fc7a8648706db6',
    reasoningEffort: 'none',
    // A run holds the model's cache twice, at 229 KB a token, and WebAssembly has 4 GB in all.
    contextWindowTokens: 4096,
    reservedOutputTokens: 1024,
  },
  gemma('E2B', 'b3ca0d2f076785a8f4b2219ddbd2bdb99954eae1'),
  gemma('E4B', 'e6a3892a8c22cf87ff99583996149cf3cb32452b'),
];
