import { createHash, type Hash } from 'node:crypto';
import * as z from 'zod';
import type { Dialect } from '../script';
import { typeOfImage } from './images';
import { demand, parseBody, Rejection, serializeNamedEvent, type Frame, type Protocol, type Turn } from './protocol';
import { CallLedger, jsonObject, toolName, toolSchema, visibleText } from './rules';

const cache_control = z.strictObject({ type: z.literal('ephemeral') }).optional();
const callId = z.string().regex(/^[A-Za-z0-9_-]+$/);
const text = z.strictObject({ type: z.literal('text'), text: visibleText, cache_control });

const block = z.discriminatedUnion('type', [
  text,
  z.strictObject({
    type: z.literal('image'),
    source: z.strictObject({ type: z.literal('base64'), media_type: z.string(), data: z.string() }),
    cache_control,
  }),
  z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
  z.strictObject({ type: z.literal('redacted_thinking'), data: z.string() }),
  z.strictObject({ type: z.literal('tool_use'), id: callId, name: toolName, input: jsonObject, cache_control }),
  z.strictObject({
    type: z.literal('tool_result'),
    tool_use_id: callId,
    content: visibleText,
    is_error: z.boolean().optional(),
    cache_control,
  }),
]);

const schema = z.strictObject({
  model: z.string(),
  stream: z.literal(true),
  max_tokens: z.int().positive(),
  system: z.array(text).optional(),
  messages: z.array(z.strictObject({ role: z.enum(['user', 'assistant']), content: z.array(block).min(1) })).min(1),
  tools: z
    .array(z.strictObject({ name: toolName, description: z.string(), input_schema: toolSchema, cache_control }))
    .optional(),
  thinking: z.strictObject({ type: z.literal('adaptive'), display: z.enum(['summarized', 'omitted']) }).optional(),
  output_config: z.strictObject({ effort: z.enum(['low', 'medium', 'high', 'xhigh', 'max']) }).optional(),
});
type Body = z.infer<typeof schema>;

const errorTypes: Record<number, string> = {
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

export const anthropic: Protocol = {
  name: 'anthropic',
  contentType: 'text/event-stream',
  accept({ body: sent, headers }, dialects) {
    demand(headers['anthropic-version'], 'anthropic-version: header is required');
    demand(
      !headers.origin || headers['anthropic-dangerous-direct-browser-access'],
      "CORS requests must set 'anthropic-dangerous-direct-browser-access' header",
      { status: 401 },
    );
    const body = parseBody(schema, sent);
    demand(!body.tools || !dialects.includes('no-tools'), `${body.model} does not support tools`);
    demand(!body.thinking || !dialects.includes('no-thinking'), 'adaptive thinking is not supported on this model');
    checkCacheMarks(body);
    checkOrder(body);
    checkImages(body, dialects);
    const prefix = checkSignatures(body);
    return (turn) => encode(turn, body, prefix);
  },
  tooLong: (tokens, window) => new Rejection(`prompt is too long: ${tokens} tokens > ${window} maximum`),
  serialize: serializeNamedEvent,
  errorBody: ({ status, message }) => ({
    type: 'error',
    error: { type: errorTypes[status] ?? 'invalid_request_error', message },
  }),
};

function checkCacheMarks({ system = [], tools = [], messages }: Body): void {
  const parts = [...system, ...tools, ...messages.flatMap(({ content }) => content)];
  const marks = parts.filter((part) => 'cache_control' in part).length;
  demand(marks <= 4, `A maximum of 4 blocks with cache_control may be provided. Found ${marks}.`);
}

function checkImages({ model, messages }: Body, dialects: Dialect[]): void {
  const images = messages.flatMap(({ content }) => content).filter((part) => part.type === 'image');
  demand(images.length <= 100, `too many images and documents: ${images.length} > 100`);
  for (const { source } of images) {
    demand(!dialects.includes('no-images'), `'${model}' does not support image input.`);
    demand(source.data.length <= 5_242_880, `image exceeds 5 MB maximum: ${source.data.length} bytes > 5242880 bytes`);
    demand(
      typeOfImage(source.data) === source.media_type,
      `Image does not match the provided media type ${source.media_type}`,
    );
  }
}

function checkOrder({ messages }: Body): void {
  demand(messages[0]?.role === 'user', 'The first message must use the "user" role');
  demand(messages.at(-1)?.role === 'user', 'The conversation must end with a user message');
  const ledger = new CallLedger();
  for (const { role, content } of messages) {
    if (role === 'assistant') ledger.demandAnswered();
    for (const part of content) {
      const isUsers = part.type === 'tool_result' || part.type === 'image';
      demand(part.type === 'text' || isUsers === (role === 'user'), `Misplaced ${part.type}`);
      if (part.type === 'tool_use') ledger.call(part.id);
      else if (part.type === 'tool_result') ledger.result(part.tool_use_id);
      else if (role === 'user') ledger.demandAnswered();
    }
    demand(content.at(-1)?.type !== 'thinking', 'The final block in an assistant message cannot be `thinking`.');
  }
  ledger.demandAnswered();
}

const withoutMarks = (value: unknown): string =>
  JSON.stringify(value, (key, part: unknown) => (key === 'cache_control' ? undefined : part));

const sign = (prefix: Hash, thinking: string): string => prefix.copy().update(thinking).digest('base64');

/** A signature covers its own text and all that came before, bar other thinking. Returns the request's hash. */
function checkSignatures({ model, system, tools, messages }: Body): Hash {
  const prefix = createHash('sha256').update(withoutMarks([model, system, tools]));
  for (const part of messages.flatMap(({ content }) => content)) {
    if (part.type === 'thinking') {
      demand(part.signature === sign(prefix, part.thinking), 'Invalid `signature` in `thinking` block');
    } else if (part.type !== 'redacted_thinking') prefix.update(withoutMarks(part));
  }
  return prefix;
}

interface Block {
  start: object;
  deltas(eventFor: (delta: object) => object): Frame[];
}

function blocksOf(turn: Turn, prefix: Hash): Block[] {
  const thinking: Block = {
    start: { type: 'thinking', thinking: '', signature: '' },
    deltas: (eventFor) => [
      ...turn.stream(turn.reasoning, (piece) => eventFor({ type: 'thinking_delta', thinking: piece })),
      { event: eventFor({ type: 'signature_delta', signature: sign(prefix, turn.reasoning) }) },
    ],
  };
  const answer: Block = {
    start: { type: 'text', text: '' },
    deltas: (eventFor) => turn.stream(turn.text, (piece) => eventFor({ type: 'text_delta', text: piece })),
  };
  const calls = turn.calls.map(({ id, name, arguments: json }): Block => ({
    start: { type: 'tool_use', id, name, input: {} },
    deltas: (eventFor) => turn.stream(json, (piece) => eventFor({ type: 'input_json_delta', partial_json: piece })),
  }));
  return [...(turn.reasoning ? [thinking] : []), ...(turn.text ? [answer] : []), ...calls];
}

function encode(turn: Turn, { model }: Body, prefix: Hash): Frame[] {
  const finishes = { 'output-limit': 'max_tokens', refusal: 'refusal' };
  const stop_reason = turn.finish ? finishes[turn.finish] : turn.calls.length > 0 ? 'tool_use' : 'end_turn';
  const usage = {
    input_tokens: turn.inputTokens - (turn.cachedTokens ?? 0),
    cache_read_input_tokens: turn.cachedTokens,
    output_tokens: 1,
  };
  const message = { id: `msg_${turn.serial}`, type: 'message', role: 'assistant', model, content: [], usage };
  return [
    { event: { type: 'message_start', message } },
    { event: { type: 'ping' } },
    ...blocksOf(turn, prefix).flatMap(({ start, deltas }, index) => [
      { event: { type: 'content_block_start', index, content_block: start } },
      ...deltas((delta) => ({ type: 'content_block_delta', index, delta })),
      { event: { type: 'content_block_stop', index } },
    ]),
    {
      event: {
        type: 'message_delta',
        delta: { stop_reason },
        usage: { output_tokens: turn.outputTokens, cost: turn.cost },
      },
    },
    { event: { type: 'message_stop' } },
  ];
}
