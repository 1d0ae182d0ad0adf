import * as z from 'zod';

// Compatible servers leave out, or set to null, nearly anything.
const text = z.string().nullish();
const count = z.number().nullish();
/** A figure that cannot be read is unknown, and never costs the reply. */
const figure = count.catch(undefined);

const callDelta = z.object({
  index: count,
  id: text,
  function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
  extra_content: z.unknown().optional(),
});
export type CallDelta = z.infer<typeof callDelta>;

const contentPart = z.object({ text, thinking: z.array(z.object({ text })).nullish() });

const delta = z.object({
  content: z.union([text, z.array(contentPart)]).optional(),
  refusal: text,
  reasoning_content: text,
  reasoning: text.catch(undefined),
  reasoning_details: z.array(z.record(z.string(), z.unknown())).nullish(),
  tool_calls: z.array(callDelta).nullish(),
  extra_content: z.unknown().optional(),
});
export type Delta = z.infer<typeof delta>;

export const chatChunk = z.object({
  id: text.catch(undefined),
  choices: z.array(z.object({ delta: delta.nullish(), finish_reason: text, error: z.unknown().optional() })).nullish(),
  usage: z
    .looseObject({
      prompt_tokens: figure,
      completion_tokens: figure,
      prompt_tokens_details: z.object({ cached_tokens: figure, cache_write_tokens: figure }).nullish().catch(undefined),
      // DeepSeek's, Moonshot's and LiteLLM's own names.
      prompt_cache_hit_tokens: figure,
      cached_tokens: figure,
      cache_creation_input_tokens: figure,
    })
    .nullish()
    .catch(undefined),
});
export type ChatChunk = z.infer<typeof chatChunk>;
