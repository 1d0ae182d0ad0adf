import * as z from 'zod';
import { ollama } from './ollama';
import { demand, parseBody, type Protocol } from './protocol';

const generateBody = z.strictObject({
  model: z.string(),
  // With either empty, Ollama would answer, but not with the middle.
  prompt: z.string().min(1),
  suffix: z.string().min(1),
  stream: z.literal(true),
  think: z.boolean().optional(),
  options: z.strictObject({ num_ctx: z.int().positive(), num_predict: z.int(), temperature: z.number().optional() }),
});

/** Ollama's /api/generate, with a suffix. */
export const generate: Protocol = {
  ...ollama,
  name: 'generate',
  accept(request, dialects) {
    const { model } = parseBody(generateBody, request.body);
    demand(dialects.includes('fills'), `${model} does not support insert`);
    return (turn) => [
      ...turn.stream(turn.text, (response) => ({ model, response, done: false })),
      { event: { model, response: '', done: true, done_reason: turn.finish === 'output-limit' ? 'length' : 'stop' } },
    ];
  },
};

const infillBody = z.strictObject({
  model: z.string(),
  input_prefix: z.string(),
  input_suffix: z.string(),
  n_predict: z.int(),
  temperature: z.number(),
  stream: z.literal(true),
});

/** llama.cpp's /infill. */
export const infill: Protocol = {
  name: 'infill',
  contentType: 'text/event-stream',
  accept(request, dialects) {
    demand(dialects.includes('llama-cpp'), 'Unknown request URL: /infill', { status: 404 });
    const unsupported = 'Infill is not supported by this model: prefix token is missing. ';
    demand(dialects.includes('fills'), unsupported, { status: 501 });
    parseBody(infillBody, request.body);
    return (turn) => [
      ...turn.stream(turn.text, (content) => ({ content, stop: false })),
      { event: { content: '', stop: true, stop_type: turn.finish === 'output-limit' ? 'limit' : 'eos' } },
    ];
  },
  serialize: (event) => `data: ${JSON.stringify(event)}\n\n`,
  errorBody: ({ status, message }) => ({ error: { code: status, message } }),
};
