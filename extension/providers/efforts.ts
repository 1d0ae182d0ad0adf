import type { Effort, ProviderKind } from '../../shared/models';

/** The first pattern that matches a model's name gives its levels. */
type Table = [model: RegExp, levels: Effort[]][];

const common: Effort[] = ['low', 'medium', 'high'];

const tables: Record<ProviderKind, Table> = {
  'openai-compatible': [
    [/gpt-6-(sol|luna)|gpt-5\.6/, ['none', ...common, 'xhigh', 'max']],
    [/gpt-6/, [...common, 'xhigh', 'max']],
    [/gpt-(3\.5|4)|gpt-5[\d.]*-chat/, []],
    // A gateway may hide any model behind any name. An effort that it refuses is dropped.
    [/^/, common],
  ],
  anthropic: [
    [/claude-(opus|sonnet|haiku|fable|mythos)-5|claude-opus-4-[78]/, [...common, 'xhigh', 'max']],
    [/claude-(opus|sonnet)-4-6/, [...common, 'max']],
    [/claude-opus-4-5/, common],
  ],
  ollama: [
    [/gpt-oss/, common],
    // These only turn thinking off or on.
    [/qwen3(?!.*(coder|instruct|embedding))|deepseek-(r1|v3\.1)|magistral/, ['none', 'high']],
  ],
  transformers: [[/qwen3/, ['none', 'high']]],
  litert: [],
  'vscode-lm': [],
};

/** For a reply that must be quick. An adapter drops an effort that its server refuses. */
export function leastEffortFor(provider: ProviderKind, model: string): Effort {
  const isOpenAi = /gpt-|(^|\/)o\d/i.test(model);
  if (provider === 'ollama' || (provider === 'openai-compatible' && !isOpenAi)) return 'none';
  return effortsFor(provider, model)[1] ?? 'auto';
}

/** What the reasoning picker offers. Empty where the model has no such control. */
export function effortsFor(provider: ProviderKind, model: string): Effort[] {
  const levels = tables[provider].find(([pattern]) => pattern.test(model.toLowerCase()))?.[1] ?? [];
  return levels.length > 0 ? ['auto', ...levels] : [];
}
