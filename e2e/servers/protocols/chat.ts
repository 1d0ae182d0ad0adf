import * as z from 'zod';
import type { Dialect } from '../script';
import { checkDataUrl } from './images';
import { demand, parseBody, Rejection, type Frame, type Protocol, type Turn } from './protocol';
import { argumentsText, CallLedger, openAiEffort, toolName, toolSchema, visibleText } from './rules';

const call = z.strictObject({
  id: z.string().min(1).max(40),
  type: z.literal('function'),
  function: z.strictObject({ name: toolName, arguments: argumentsText }),
  extra_content: z.strictObject({ google: z.strictObject({ thought_signature: z.string() }) }).optional(),
});

const assistant = z.strictObject({
  role: z.literal('assistant'),
  content: visibleText.nullish(),
  reasoning_content: z.string().optional(),
  reasoning_details: z.array(z.looseObject({ type: z.string() })).optional(),
  tool_calls: z.array(call).min(1).optional(),
});

const part = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('text'), text: visibleText }),
  z.strictObject({
    type: z.literal('image_url'),
    image_url: z.strictObject({ url: z.string(), detail: z.enum(['auto', 'low', 'high']).optional() }),
  }),
]);

const tool = z.strictObject({
  type: z.literal('function'),
  function: z.strictObject({ name: toolName, description: z.string(), parameters: toolSchema }),
});

const schema = z.strictObject({
  model: z.string(),
  stream: z.literal(true),
  stream_options: z.strictObject({ include_usage: z.boolean() }).optional(),
  messages: z
    .array(
      z.discriminatedUnion('role', [
        z.strictObject({ role: z.literal('system'), content: visibleText }),
        z.strictObject({ role: z.literal('user'), content: z.union([visibleText, z.array(part).min(1)]) }),
        z.strictObject({ role: z.literal('tool'), tool_call_id: z.string(), content: visibleText }),
        assistant,
      ]),
    )
    .min(1),
  tools: z.array(tool).min(1).optional(),
  reasoning_effort: openAiEffort.optional(),
  max_tokens: z.int().positive().optional(),
  max_completion_tokens: z.int().positive().optional(),
});
type Body = z.infer<typeof schema>;

export const chat: Protocol = {
  name: 'chat',
  contentType: 'text/event-stream',
  accept(request, dialects) {
    const body = parseBody(schema, request.body);
    checkTools(body, dialects);
    checkMessages(body, dialects);
    checkImages(body, dialects);
    return (turn) => encode(turn, body, dialects);
  },
  tooLong: (tokens, window) =>
    new Rejection(
      `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens. Please reduce the length of the messages.`,
      { code: 'context_length_exceeded', param: 'messages' },
    ),
  serialize: (event) => `data: ${JSON.stringify(event)}\n\n`,
  errorBody: ({ message, code = null, param = null }) => ({
    error: { message, type: 'invalid_request_error', param, code },
  }),
};

function checkTools({ model, tools, reasoning_effort }: Body, dialects: Dialect[]): void {
  if (!tools) return;
  demand(!dialects.includes('no-tools'), `${model} does not support tools`);
  demand(
    !model.startsWith('gpt-6') || (/^gpt-6-(sol|luna)/.test(model) && reasoning_effort === 'none'),
    `Function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions. Please use /v1/responses instead.`,
    { param: 'reasoning_effort' },
  );
}

function checkMessages({ messages }: Body, dialects: Dialect[]): void {
  const ledger = new CallLedger();
  messages.forEach((message, index) => {
    if (message.role === 'tool') return ledger.result(message.tool_call_id);
    ledger.demandAnswered();
    demand(
      !dialects.includes('alternating-roles') || messages[index - 1]?.role !== message.role,
      'Conversation roles must alternate user/assistant/user/assistant/...',
    );
    if (message.role !== 'assistant') return;
    checkAssistant(message, dialects);
    for (const { id } of message.tool_calls ?? []) ledger.call(id);
  });
  ledger.demandAnswered();
}

function checkImages({ messages }: Body, dialects: Dialect[]): void {
  for (const each of messages.flatMap(({ content }) => (Array.isArray(content) ? content : []))) {
    if (each.type !== 'image_url') continue;
    demand(!dialects.includes('no-images'), 'Invalid content type. image_url is only supported by certain models.');
    checkDataUrl(each.image_url.url);
  }
}

function checkAssistant(message: z.infer<typeof assistant>, dialects: Dialect[]): void {
  demand(message.content || message.tool_calls, 'An assistant message needs content or tool_calls');
  if (message.reasoning_content === undefined) {
    demand(
      !dialects.includes('needs-reasoning-content') || !message.tool_calls,
      'The `reasoning_content` in the thinking mode must be passed back to the API.',
    );
  } else {
    demand(!dialects.includes('forbids-reasoning-content'), "property 'reasoning_content' is unsupported");
  }
  for (const { id, extra_content, function: called } of message.tool_calls ?? []) {
    demand(
      !dialects.includes('nine-character-ids') || /^[A-Za-z0-9]{9}$/.test(id),
      `Tool call id was ${id} but must be a-z, A-Z, 0-9, with a length of 9.`,
    );
    if (dialects.includes('thought-signatures')) {
      const accepted = [`signed:${called.name}`, 'skip_thought_signature_validator'];
      demand(
        accepted.includes(extra_content?.google.thought_signature ?? ''),
        'Function call is missing a thought_signature in functionCall parts.',
      );
    } else demand(!extra_content, "Unknown parameter: 'extra_content'.");
  }
}

function encode(turn: Turn, body: Body, dialects: Dialect[]): Frame[] {
  const base = { id: `chatcmpl-${turn.serial}`, object: 'chat.completion.chunk', model: body.model };
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    ...base,
    choices: [{ index: 0, delta, finish_reason }],
  });
  const reasoningField = dialects.includes('forbids-reasoning-content') ? 'reasoning' : 'reasoning_content';
  const finishes = { 'output-limit': 'length', refusal: 'content_filter' };
  const finish = turn.finish ? finishes[turn.finish] : turn.calls.length > 0 ? 'tool_calls' : 'stop';
  const usage = {
    prompt_tokens: turn.inputTokens,
    completion_tokens: turn.outputTokens,
    prompt_tokens_details: turn.cachedTokens === undefined ? undefined : { cached_tokens: turn.cachedTokens },
    cost: turn.cost,
  };
  return [
    { event: chunk({ role: 'assistant', content: '' }) },
    ...turn.stream(turn.reasoning, (piece) => chunk({ [reasoningField]: piece })),
    ...turn.stream(turn.text, (content) => chunk({ content })),
    ...turn.calls.flatMap(({ id, name, arguments: text }, index) => {
      const signed = dialects.includes('thought-signatures');
      const extra_content = signed ? { google: { thought_signature: `signed:${name}` } } : undefined;
      const opening = { index, id, type: 'function', function: { name, arguments: '' }, extra_content };
      return [
        { event: chunk({ tool_calls: [opening] }) },
        ...turn.stream(text, (piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ];
    }),
    { event: chunk({}, finish) },
    ...(body.stream_options?.include_usage ? [{ event: { ...base, choices: [], usage } }] : []),
    { event: 'data: [DONE]\n\n' },
  ];
}
