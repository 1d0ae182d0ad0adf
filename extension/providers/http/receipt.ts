import * as z from 'zod';
import type { Receipt } from '../../core/model';
import type { Connection } from '../provider';

/** A gateway's own id comes first, because it passes on its upstream's as well. */
const ID_HEADERS = ['x-litellm-call-id', 'x-generation-id', 'x-request-id', 'request-id', 'apim-request-id'];

const dollars = z.number().min(0);

/** What a gateway adds to a reply's usage. A part that cannot be read is unknown, and never fails the reply. */
const billed = z.object({
  cost: z.union([dollars, z.object({ total_cost: dollars }).transform(({ total_cost }) => total_cost)]),
  is_byok: z.boolean().catch(false),
  cost_details: z.object({ upstream_inference_cost: dollars }).optional().catch(undefined),
});

export function costIn(usage: unknown): number | undefined {
  const { cost, is_byok, cost_details } = billed.safeParse(usage).data ?? {};
  if (cost === undefined || !is_byok) return cost;
  // With the user's own upstream key, OpenRouter's `cost` is only its fee.
  return cost_details && cost + cost_details.upstream_inference_cost;
}

/** Adds what the response's headers say. An id from the body stands where they give none, as under CORS. */
export function withReceipt<End extends Receipt>(end: End, headers: Headers, { key }: Connection): End {
  const ids = [...ID_HEADERS.map((name) => headers.get(name)), end.requestId];
  const requestId = ids.find(
    (id): id is string => typeof id === 'string' && /^[\w.:=-]{1,128}$/.test(id) && !(key && id.includes(key)),
  );
  if (!headers.has('x-litellm-call-id')) return { ...end, requestId };
  // LiteLLM writes zero for a model that it has no price for, and in the headers of a stream that has yet to run.
  const costs = [end.usage?.cost, Number(headers.get('x-litellm-response-cost'))];
  const cost = costs.find((figure) => figure !== undefined && Number.isFinite(figure) && figure > 0);
  return { ...end, requestId, usage: { ...end.usage, cost } };
}
