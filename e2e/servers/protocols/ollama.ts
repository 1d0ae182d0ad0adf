import * as z from 'zod';
import { typeOfImage } from './images';
import { demand, parseBody, type Frame, type Protocol, type Turn } from './protocol';
import { jsonObject, toolName, toolSchema } from './rules';

const call = z.strictObject({ function: z.strictObject({ name: toolName, arguments: jsonObject }) });

const message = z.discriminatedUnion('role', [
  z.strictObject({ role: z.enum(['system', 'user']), content: z.string(), images: z.array(z.string()).optional() }),
  z.strictObject({ role: z.literal('tool'), content: z.string(), tool_name: toolName }),
  z.strictObject({
    role: z.literal('assistant'),
    content: z.string(),
    thinking: z.string().optional(),
    tool_calls: z.array(call).optional(),
  }),
]);

const tool = z.strictObject({
  type: z.literal('function'),
  function: z.strictObject({ name: toolName, description: z.string(), parameters: toolSchema }),
});

const schema = z.strictObject({
  model: z.string(),
  stream: z.literal(true),
  messages: z.array(message).min(1),
  tools: z.array(tool).optional(),
  think: z.union([z.boolean(), z.enum(['low', 'medium', 'high'])]).optional(),
  options: z
    .strictObject({
      num_ctx: z.int().positive().optional(),
      num_predict: z.int().optional(),
      temperature: z.number().optional(),
    })
    .optional(),
});
type Body = z.infer<typeof schema>;

export const ollama: Protocol = {
  name: 'ollama',
  contentType: 'application/x-ndjson',
  accept(request, dialects) {
    const body = parseBody(schema, request.body);
    demand(!body.tools || !dialects.includes('no-tools'), `${body.model} does not support tools`);
    demand(!body.think || !dialects.includes('no-thinking'), `"${body.model}" does not support thinking`);
    for (const image of body.messages.flatMap((entry) => ('images' in entry && entry.images) || [])) {
      demand(!dialects.includes('no-images'), 'this model is missing data required for image input', { status: 500 });
      typeOfImage(image);
    }
    const called = body.messages.flatMap((entry) => (entry.role === 'assistant' && entry.tool_calls) || []);
    const results = body.messages.filter(({ role }) => role === 'tool');
    demand(called.length === results.length, 'Each call needs exactly one result');
    return (turn) => encode(turn, body);
  },
  serialize: (event) => `${JSON.stringify(event)}\n`,
  errorBody: (error) => ({ error: error.message }),
};

function encode(turn: Turn, { model, options }: Body): Frame[] {
  const line = (part: object) => ({ model, message: { role: 'assistant', content: '', ...part }, done: false });
  const end = {
    done: true,
    done_reason: turn.finish === 'output-limit' ? 'length' : 'stop',
    // Ollama cuts a prompt to its context window and says nothing.
    prompt_eval_count: Math.min(turn.inputTokens, options?.num_ctx ?? 2048),
    eval_count: turn.outputTokens,
  };
  return [
    ...turn.stream(turn.reasoning, (thinking) => line({ thinking })),
    ...turn.stream(turn.text, (content) => line({ content })),
    ...turn.calls.map(({ id, name, arguments: text }, index) => ({
      event: callLine(text, (parsed) => line({ tool_calls: [{ id, function: { index, name, arguments: parsed } }] })),
      piece: text,
    })),
    { event: { ...line({}), ...end } },
  ];
}

/** Ollama parses a call's arguments itself, and ends the stream with an error when it cannot. */
function callLine(text: string, lineFor: (parsed: unknown) => object): object {
  try {
    return lineFor(JSON.parse(text));
  } catch {
    return { error: `error parsing tool call: raw='${text}'` };
  }
}
