import * as z from 'zod';
import type { Dialect } from '../script';
import { chat } from './chat';
import { checkDataUrl } from './images';
import { demand, parseBody, Rejection, serializeNamedEvent, type Frame, type Protocol, type Turn } from './protocol';
import { argumentsText, CallLedger, openAiEffort, toolName, toolSchema, visibleText } from './rules';

const part = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('input_text'), text: visibleText }),
  z.strictObject({
    type: z.literal('input_image'),
    image_url: z.string(),
    detail: z.enum(['auto', 'low', 'high', 'original']).optional(),
  }),
]);

const item = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('message'),
    role: z.enum(['user', 'assistant', 'developer']),
    content: z.union([visibleText, z.array(part).min(1)]),
    phase: z.enum(['commentary', 'final_answer']).optional(),
  }),
  z.strictObject({
    type: z.literal('reasoning'),
    id: z.string(),
    summary: z.array(z.strictObject({ type: z.literal('summary_text'), text: z.string() })),
    encrypted_content: z.string().optional(),
  }),
  z.strictObject({
    type: z.literal('function_call'),
    call_id: z.string().min(1).max(64),
    name: toolName,
    arguments: argumentsText,
  }),
  z.strictObject({ type: z.literal('function_call_output'), call_id: z.string(), output: visibleText }),
]);

const tool = z.strictObject({
  type: z.literal('function'),
  name: toolName,
  description: z.string(),
  parameters: toolSchema,
  // The service's default is strict, which makes every optional argument required.
  strict: z.literal(false),
});

const schema = z.strictObject({
  model: z.string(),
  stream: z.literal(true),
  store: z.literal(false),
  instructions: z.string().optional(),
  input: z.array(item).min(1),
  tools: z.array(tool).optional(),
  include: z.array(z.literal('reasoning.encrypted_content')).optional(),
  reasoning: z.strictObject({ effort: openAiEffort.optional(), summary: z.literal('auto').optional() }).optional(),
  max_output_tokens: z.int().min(16).optional(),
});
type Body = z.infer<typeof schema>;

export const responses: Protocol = {
  name: 'responses',
  contentType: 'text/event-stream',
  accept(request, dialects) {
    const body = parseBody(schema, request.body);
    const effort = body.reasoning?.effort;
    demand(!body.tools || !dialects.includes('no-tools'), `${body.model} does not support tools`);
    demand(
      !/^gpt-6(\.\d-sol|.*astra)/.test(body.model) || (effort !== 'none' && effort !== 'minimal'),
      `Unsupported value: '${effort}' is not supported with the '${body.model}' model.`,
      { param: 'reasoning.effort', code: 'unsupported_value' },
    );
    checkInput(body);
    checkImages(body, dialects);
    return (turn) => encode(turn, body);
  },
  tooLong: () =>
    new Rejection('Your input exceeds the context window of this model. Please adjust your input and try again.', {
      code: 'context_length_exceeded',
      param: 'input',
    }),
  serialize: serializeNamedEvent,
  errorBody: (error) => chat.errorBody(error),
};

const encrypt = (model: string, id: string): string => btoa(`${model}:${id}`);

function checkInput({ input, model }: Body): void {
  const ledger = new CallLedger();
  input.forEach((entry, index) => {
    if (entry.type === 'function_call') ledger.call(entry.call_id);
    else if (entry.type === 'function_call_output') ledger.result(entry.call_id);
    else if (entry.type === 'message' && entry.role === 'user') ledger.demandAnswered();
    if (entry.type !== 'reasoning') return;
    demand(entry.encrypted_content, `Item with id '${entry.id}' not found. Items are not persisted.`, { status: 404 });
    demand(entry.encrypted_content === encrypt(model, entry.id), 'The encrypted content could not be verified.', {
      code: 'invalid_encrypted_content',
    });
    const next = input[index + 1];
    demand(
      next && !(next.type === 'message' && next.role === 'user'),
      `Item '${entry.id}' of type 'reasoning' was provided without its required following item.`,
    );
  });
  ledger.demandAnswered();
}

function checkImages({ input }: Body, dialects: Dialect[]): void {
  for (const entry of input) {
    if (entry.type !== 'message' || typeof entry.content === 'string') continue;
    demand(entry.role !== 'assistant', "Invalid value. Supported values are: 'output_text' and 'refusal'.");
    for (const each of entry.content) {
      if (each.type !== 'input_image') continue;
      demand(!dialects.includes('no-images'), 'This model does not support image inputs.', { param: 'input' });
      checkDataUrl(each.image_url);
    }
  }
}

interface Output {
  added: object;
  deltas(place: object): Frame[];
  done: object;
}

function outputsOf(turn: Turn, body: Body): Output[] {
  const thought = { type: 'reasoning', id: `rs_${turn.serial}` };
  const reasoning: Output = {
    added: { ...thought, summary: [], encrypted_content: body.include && 'unfinished' },
    deltas: (place) =>
      turn.stream(turn.reasoning, (delta) => ({
        type: 'response.reasoning_summary_text.delta',
        ...place,
        summary_index: 0,
        delta,
      })),
    done: {
      ...thought,
      summary: [{ type: 'summary_text', text: turn.reasoning }],
      encrypted_content: body.include && encrypt(body.model, thought.id),
    },
  };
  const said = { type: 'message', id: `msg_${turn.serial}`, role: 'assistant' };
  const phase = turn.calls.length > 0 ? 'commentary' : 'final_answer';
  const message: Output = {
    added: { ...said, content: [] },
    deltas: (place) => turn.stream(turn.text, (delta) => ({ type: 'response.output_text.delta', ...place, delta })),
    done: { ...said, phase, content: [{ type: 'output_text', text: turn.text, annotations: [] }] },
  };
  const calls = turn.calls.map(({ id, name, arguments: text }): Output => {
    const call = { type: 'function_call', id: `fc_${id}`, call_id: id, name };
    return {
      added: { ...call, arguments: '' },
      deltas: (place) =>
        turn.stream(text, (delta) => ({ type: 'response.function_call_arguments.delta', ...place, delta })),
      done: { ...call, arguments: text },
    };
  });
  return [...(turn.reasoning ? [reasoning] : []), ...(turn.text ? [message] : []), ...calls];
}

function encode(turn: Turn, body: Body): Frame[] {
  const outputs = outputsOf(turn, body);
  const base = { id: `resp_${turn.serial}`, object: 'response', model: body.model };
  const status = turn.finish ? 'incomplete' : 'completed';
  const response = {
    ...base,
    status,
    incomplete_details: turn.finish && { reason: turn.finish === 'refusal' ? 'content_filter' : 'max_output_tokens' },
    output: outputs.map(({ done }) => done),
    usage: {
      input_tokens: turn.inputTokens,
      output_tokens: turn.outputTokens,
      input_tokens_details: turn.cachedTokens === undefined ? undefined : { cached_tokens: turn.cachedTokens },
      cost: turn.cost,
    },
  };
  return [
    { event: { type: 'response.created', response: { ...base, status: 'in_progress', output: [] } } },
    ...outputs.flatMap((output, output_index) => [
      { event: { type: 'response.output_item.added', output_index, item: output.added } },
      ...output.deltas({ output_index }),
      { event: { type: 'response.output_item.done', output_index, item: output.done } },
    ]),
    { event: { type: `response.${status}`, response } },
  ];
}
