import * as z from 'zod';
import type { Prices } from '../core/model';
import { getJson } from './http/get-json';
import { pricesPerToken } from './listed-terms';
import type { Connection, ListedModel } from './provider';

/** LiteLLM gives every model this date, which is all that tells its list from another server's. */
const LITELLM_DATES: unknown[] = [1_677_610_602, '2023-02-28T18:56:42Z'];

const price = z.number().min(0).optional().catch(undefined);
const deployment = z.object({
  model_name: z.string(),
  model_info: z.object({
    input_cost_per_token: price,
    output_cost_per_token: price,
    cache_read_input_token_cost: price,
    cache_creation_input_token_cost: price,
    pricing_overrides: z.array(z.string()).catch([]),
  }),
});
const modelInfo = z.object({ data: z.array(deployment) });

/**
 * Adds the prices that LiteLLM keeps apart from its list. It reports no cost for a free model, nor on a Responses or
 * Messages stream. `created` is the date of any listed model.
 */
export async function withLiteLlmPrices(
  models: ListedModel[],
  created: unknown,
  connection: Connection,
  signal: AbortSignal,
): Promise<ListedModel[]> {
  if (!LITELLM_DATES.includes(created)) return models;
  // A key may be barred from this route.
  const { data } = await getJson(connection, '/model/info', modelInfo, signal).catch(() => ({ data: [] }));
  return models.map((listed) => {
    const [prices, ...others] = data.filter(({ model_name }) => model_name === listed.model).map(pricesOf);
    // Any deployment of a name may answer.
    return others.every((other) => JSON.stringify(other) === JSON.stringify(prices)) ? { ...listed, prices } : listed;
  });
}

function pricesOf({ model_info: info }: z.infer<typeof deployment>): Prices | undefined {
  const { input_cost_per_token: input, output_cost_per_token: output } = info;
  if (input === undefined || output === undefined) return undefined;
  // Zero means free only where an administrator wrote it.
  if (input + output === 0 && !info.pricing_overrides.includes('input_cost_per_token')) return undefined;
  return pricesPerToken(input, output, info.cache_read_input_token_cost, info.cache_creation_input_token_cost);
}
