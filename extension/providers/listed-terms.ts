import * as z from 'zod';
import type { Ability } from '../../shared/models';
import type { Prices } from '../core/model';
import type { ModelTerms } from './provider';

const tokens = z.int().min(256).optional().catch(undefined);

/** OpenRouter writes dollars a token as text, and "-1" for a router. Others write numbers, in units of their own. */
const perToken = z.string().trim().min(1).transform(Number).pipe(z.number().min(0));

const pricing = z.object({
  prompt: perToken,
  completion: perToken,
  input_cache_read: perToken.optional().catch(undefined),
  input_cache_write: perToken.optional().catch(undefined),
});

/** Each server has its own name for the window. A figure that cannot be read is unknown. */
const listed = z.object({
  top_provider: z.object({ context_length: tokens }).optional().catch(undefined),
  max_model_len: tokens,
  max_input_tokens: tokens,
  context_length: tokens,
  context_window: tokens,
  max_context_length: tokens,
  pricing: pricing.optional().catch(undefined),
});

/** Reads one entry of a model list. */
export function termsIn(entry: object): ModelTerms {
  const { top_provider, pricing: price, ...windows } = listed.parse(entry);
  const stated = [top_provider?.context_length, ...Object.values(windows)].filter((size) => size !== undefined);
  return {
    window: stated.length > 0 ? Math.min(...stated) : undefined,
    prices: price && pricesPerToken(price.prompt, price.completion, price.input_cache_read, price.input_cache_write),
  };
}

const names = z.array(z.string()).catch([]);
const supported = z.object({ supported: z.boolean() }).catch({ supported: false });

/** OpenRouter lists parameters and modalities, and Anthropic capabilities. */
const claimed = z.object({
  supported_parameters: names,
  architecture: z.object({ input_modalities: names }).optional().catch(undefined),
  capabilities: z.object({ image_input: supported, thinking: supported }).optional().catch(undefined),
});

export function abilitiesIn(entry: object): Ability[] {
  const { supported_parameters: parameters, architecture, capabilities } = claimed.parse(entry);
  const abilities: (Ability | false | undefined)[] = [
    parameters.includes('tools') && 'tools',
    (architecture?.input_modalities.includes('image') || capabilities?.image_input.supported) && 'vision',
    (parameters.includes('reasoning') || capabilities?.thinking.supported) && 'thinking',
  ];
  return abilities.filter((ability) => typeof ability === 'string');
}

export function pricesPerToken(input: number, output: number, cacheRead?: number, cacheWrite?: number): Prices {
  return {
    input: perMillion(input),
    output: perMillion(output),
    cacheRead: cacheRead && perMillion(cacheRead),
    cacheWrite: cacheWrite && perMillion(cacheWrite),
  };
}

const perMillion = (dollars: number): number => Number((dollars * 1e6).toPrecision(12));
