import type { Decision } from 'openai/resources/decisions';
import * as z from 'zod';
import { demand, parseBody } from './protocol';

const described = { description: z.string().optional() };
const asked = { instructions: z.string().min(1), name: z.string().optional() };
const choice = z.strictObject({ value: z.union([z.string(), z.boolean()]), ...described });
const level = z.strictObject({ label: z.string(), ...described });

const question = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('predicate'), ...asked }),
  z.strictObject({ type: z.literal('choice'), ...asked, choices: z.array(choice).min(2).max(255) }),
  z.strictObject({ type: z.literal('score'), ...asked, levels: z.array(level).min(1) }),
]);

const message = z.strictObject({
  type: z.literal('message').optional(),
  role: z.enum(['user', 'developer', 'system', 'assistant']),
  content: z.union([z.string(), z.array(z.looseObject({ type: z.string() }))]),
});

const request = z.strictObject({
  model: z.string(),
  input: z.union([z.string(), z.array(message)]),
  questions: z.array(question).min(1).max(400),
});

/** Takes the first choice and the first level, and refuses a question whose instructions are "Refuse". */
export function answerDecisions(body: unknown): Decision {
  const { model, questions } = parseBody(request, body);
  demand(model === 'gpt-6-luna', `The model ${model} does not support decisions.`, { param: 'model' });
  return {
    model,
    answers: questions.map(answerTo),
    usage: {
      input_tokens: 40,
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
      output_tokens: questions.length,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: 40 + questions.length,
    },
  };
}

function answerTo(given: z.infer<typeof question>): Decision['answers'][number] {
  const name = given.name ?? null;
  if (given.instructions === 'Refuse') return { type: 'refusal', name };
  if (given.type === 'predicate') return { type: 'predicate', name, probability: 0.75 };
  if (given.type === 'score') {
    const probabilities = given.levels.map(({ label }, value) => ({ label, value, probability: Number(value === 0) }));
    return { type: 'score', name, score: 0, confidence: 1, probabilities };
  }
  const probabilities = given.choices.map(({ value }, at) => ({ value, probability: Number(at === 0) }));
  demand(new Set(probabilities.map(({ value }) => value)).size === probabilities.length, 'Each choice must be unique.');
  return { type: 'choice', name, choice: given.choices[0]!.value, confidence: 1, probabilities };
}
