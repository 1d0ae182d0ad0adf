import type {
  ResponseCreateParamsStreaming,
  ResponseInputContent,
  ResponseInputItem,
  ResponseReasoningItem,
} from 'openai/resources/responses/responses';
import type { Message, ModelRequest, UserMessage } from '../../core/model';
import { dataUrlOf } from '../images';
import { partsOf, type Part } from '../layout';
import type { ModelSettings } from '../provider';
import { effortLesson, effortToSend, type Lesson, type Quirks } from '../quirks';
import { createCallMapper } from '../wire-calls';

export type ResponsesBody = ResponseCreateParamsStreaming;

export function responsesBody(request: ModelRequest, settings: ModelSettings, quirks: Quirks): ResponsesBody {
  const effort = effortToSend(request.effort, quirks);
  const summary = quirks['no-reasoning-summary'] || effort === 'none' ? undefined : 'auto';
  const tools = request.tools.map(({ name, description, parameters }) => ({
    type: 'function' as const,
    name,
    description,
    parameters,
    // Strict, the default, would make every optional argument required.
    strict: false,
  }));
  return {
    model: settings.model,
    stream: true,
    store: false,
    include: quirks['no-encrypted-reasoning'] ? undefined : ['reasoning.encrypted_content'],
    reasoning: (effort ?? summary) ? { effort, summary } : undefined,
    max_output_tokens: quirks['no-output-limit'] ? undefined : settings.maxOutputTokens,
    instructions: request.system || undefined,
    tools: tools.length > 0 ? tools : undefined,
    input: inputOf(request.messages, quirks),
  };
}

export function responsesLessons({ reasoning, include, max_output_tokens }: ResponsesBody): Lesson[] {
  const effort = reasoning?.effort;
  return [
    {
      quirk: 'stale-reasoning',
      applies: (failure) => failure.says(/invalid_encrypted_content|required following item/),
    },
    {
      quirk: 'no-encrypted-reasoning',
      applies: (failure) => include && (failure.says(/encrypted.content/i) || failure.refusesField('include')),
    },
    ...(effort
      ? [effortLesson(effort, (failure) => failure.says(/reasoning[_ .]effort|'reasoning'|not support thinking/i))]
      : []),
    {
      quirk: 'no-reasoning-summary',
      applies: (failure) => reasoning?.summary && failure.says(/reasoning[ .]summar|'reasoning'/i),
    },
    { quirk: 'no-output-limit', applies: (failure) => max_output_tokens && failure.refusesField('max_output_tokens') },
  ];
}

function inputOf(messages: Message[], quirks: Quirks): ResponseInputItem[] {
  const mapCall = createCallMapper();
  return messages.flatMap((message): ResponseInputItem[] => {
    if (message.role === 'user') return [{ type: 'message', role: 'user', content: contentOf(message) }];
    const calls = message.calls.map(mapCall);
    return [
      ...partsOf({ ...message, calls }, quirks['stale-reasoning']).map(itemOf),
      ...calls.map(({ id, result }) => ({ type: 'function_call_output' as const, call_id: id, output: result })),
    ];
  });
}

function contentOf({ text, images }: UserMessage): string | ResponseInputContent[] {
  if (!images?.length) return text;
  return [
    { type: 'input_text', text },
    ...images.map((image) => ({ type: 'input_image' as const, image_url: dataUrlOf(image), detail: 'auto' as const })),
  ];
}

function itemOf(part: Part): ResponseInputItem {
  if (part.kind === 'reasoning') return part.item as unknown as ResponseReasoningItem;
  if (part.kind === 'text') return { type: 'message', role: 'assistant', content: part.text, phase: part.phase };
  return { type: 'function_call', call_id: part.call.id, name: part.call.name, arguments: part.call.arguments };
}
