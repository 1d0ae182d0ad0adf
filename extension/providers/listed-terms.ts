import * as z from 'zod';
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

export function pricesPerToken(input: number, output: number, cacheRead?: number, cacheWrite?: number): Prices {
  return {
    input: perMillion(input),
    output: perMillion(output),
    cacheRead: cacheRead && perMillion(cacheRead),
    cacheWrite: cacheWrite && perMillion(cacheWrite),
  };
}

const perMillion = (dollars: number): number => Number((dollars * 1e6).toPrecision(12));
