import type { DecisionCreateParams } from 'openai/resources/decisions';
import * as z from 'zod';
import type { Receipt } from '../../core/model';
import { ask } from '../http/exchange';
import { costIn } from '../http/receipt';
import type { Connection } from '../provider';
import { clientFor } from './client';

const name = z.string().nullable().default(null);
const value = z.union([z.string(), z.boolean()]);
const probability = z.number();
const confidence = z.number();

const answer = z.discriminatedUnion('type', [
  z.object({ type: z.literal('predicate'), name, probability }),
  z.object({
    type: z.literal('choice'),
    name,
    choice: value,
    confidence,
    probabilities: z.array(z.object({ value, probability })),
  }),
  z.object({
    type: z.literal('score'),
    name,
    score: z.number(),
    confidence,
    probabilities: z.array(z.object({ label: z.string(), value: z.number(), probability })),
  }),
  z.object({ type: z.literal('refusal'), name }),
]);

/** A figure that cannot be read is unknown, and never fails the answers. */
const tokens = z.number().optional().catch(undefined);
const reported = z.looseObject({
  input_tokens: tokens,
  output_tokens: tokens,
  input_tokens_details: z.object({ cached_tokens: tokens, cache_write_tokens: tokens }).optional().catch(undefined),
});

export interface Decided extends Receipt {
  model: string;
  answers: z.infer<typeof answer>[];
}

/** Throws only a `Failure` or the signal's reason. */
export async function askDecisions(
  connection: Connection,
  body: DecisionCreateParams,
  signal: AbortSignal,
): Promise<Decided> {
  const reply = z.object({
    model: z.string().catch(body.model),
    answers: z.array(answer).length(body.questions.length),
    usage: reported.optional().catch(undefined),
  });
  const { usage, ...decided } = await ask({ connection }, signal, reply, (link) =>
    clientFor(link).decisions.create(body),
  );
  return {
    ...decided,
    usage: {
      inputTokens: usage?.input_tokens,
      outputTokens: usage?.output_tokens,
      cacheReadTokens: usage?.input_tokens_details?.cached_tokens,
      cacheWriteTokens: usage?.input_tokens_details?.cache_write_tokens,
      cost: costIn(usage),
    },
  };
}
