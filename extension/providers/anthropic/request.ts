import type {
  ContentBlockParam,
  ImageBlockParam,
  MessageCreateParamsStreaming,
  TextBlockParam,
  ThinkingBlockParam,
  ToolResultBlockParam,
} from '@anthropic-ai/sdk/resources/messages';
import type { AnsweredCall, Message, ModelImage, ModelRequest } from '../../core/model';
import { objectIn } from '../../core/json';
import { partsOf, type Part } from '../layout';
import type { ModelSettings } from '../provider';
import { effortLesson, effortToSend, type Lesson, type Quirks } from '../quirks';
import { createCallMapper } from '../wire-calls';

export type MessagesBody = MessageCreateParamsStreaming;

type Turn =
  | { role: 'user'; content: (TextBlockParam | ImageBlockParam | ToolResultBlockParam)[] }
  | { role: 'assistant'; content: ContentBlockParam[] };

const defaultOutputTokens = 16_384;
const thinksAdaptively = /claude-[a-z]+-([5-9]|4-[6-9])(?!\d)/i;

export function messagesBody(request: ModelRequest, settings: ModelSettings, quirks: Quirks): MessagesBody {
  const effort = effortToSend(request.effort, quirks);
  const thinks = thinksAdaptively.test(settings.model) && !quirks['no-thinking'];
  const system: TextBlockParam[] = request.system.trim() ? [{ type: 'text', text: request.system }] : [];
  const messages = turnsOf(request.messages, quirks);
  if (!quirks['no-cache-marks']) markCache(system, messages);
  const tools = request.tools.map(({ name, description, parameters }) => ({
    name,
    description,
    input_schema: { ...parameters, type: 'object' as const },
  }));
  return {
    model: settings.model,
    stream: true,
    max_tokens: settings.maxOutputTokens ?? defaultOutputTokens,
    thinking: thinks ? { type: 'adaptive', display: 'summarized' } : undefined,
    output_config: effort && { effort: effort === 'none' || effort === 'minimal' ? 'low' : effort },
    tools: tools.length > 0 ? tools : undefined,
    system: system.length > 0 ? system : undefined,
    messages,
  };
}

export function messagesLessons({ thinking, output_config }: MessagesBody, { effort }: ModelRequest): Lesson[] {
  return [
    {
      quirk: 'stale-reasoning',
      applies: (failure) => failure.says(/thinking/) && failure.says(/signature|prefix|modified/),
    },
    effortLesson(effort, (failure) => output_config && failure.says(/effort|output_config/)),
    {
      quirk: 'no-thinking',
      applies: (failure) => thinking && (failure.refusesField('thinking') || failure.says(/adaptive/)),
    },
    { quirk: 'no-cache-marks', applies: (failure) => failure.refusesField('cache_control') },
  ];
}

function turnsOf(messages: Message[], quirks: Quirks): Turn[] {
  const mapCall = createCallMapper();
  return messages.flatMap((message): Turn[] => {
    if (message.role === 'user') {
      return [
        { role: 'user', content: [{ type: 'text', text: message.text }, ...(message.images ?? []).map(imageOf)] },
      ];
    }
    const calls = message.calls.map(mapCall);
    const reply: Turn = {
      role: 'assistant',
      content: partsOf({ ...message, calls }, quirks['stale-reasoning']).map(blockOf),
    };
    return calls.length > 0 ? [reply, { role: 'user', content: calls.map(resultOf) }] : [reply];
  });
}

function imageOf({ mediaType, base64 = '' }: ModelImage): ImageBlockParam {
  return { type: 'image', source: { type: 'base64', media_type: mediaType, data: base64 } };
}

function blockOf(part: Part): ContentBlockParam {
  if (part.kind === 'reasoning') return part.item as unknown as ThinkingBlockParam;
  if (part.kind === 'text') return { type: 'text', text: part.text };
  return { type: 'tool_use', id: part.call.id, name: part.call.name, input: objectIn(part.call.arguments) };
}

function resultOf({ id, result, failed }: AnsweredCall): ToolResultBlockParam {
  return { type: 'tool_result', tool_use_id: id, content: result, is_error: failed || undefined };
}

/** Marks the system prompt, the end, and the previous request's end: the server looks back only twenty blocks. */
function markCache(system: TextBlockParam[], turns: Turn[]): void {
  const previousEnd = turns[turns.findLastIndex(({ role }) => role === 'assistant') - 1];
  const ends = [previousEnd, turns.at(-1)].map((turn) => (turn?.role === 'user' ? turn.content.at(-1) : undefined));
  for (const block of [system.at(-1), ...ends]) if (block) block.cache_control = { type: 'ephemeral' };
}
