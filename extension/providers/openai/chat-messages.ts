import type {
  ChatCompletionContentPart as ContentPart,
  ChatCompletionMessageParam as ChatMessage,
} from 'openai/resources/chat/completions';
import type { AnsweredCall, AssistantMessage, ModelRequest, UserMessage } from '../../core/model';
import { isObject, parseJson } from '../../core/json';
import { dataUrlOf } from '../images';
import type { Quirks } from '../quirks';
import { createCallMapper, idFormats } from '../wire-calls';

/** What Gemini accepts in place of a signature, for a call that another model made. */
const unsigned = { google: { thought_signature: 'skip_thought_signature_validator' } };

export function chatMessages({ system, messages }: ModelRequest, quirks: Quirks): ChatMessage[] {
  const mapCall = createCallMapper(quirks['nine-character-ids'] ? idFormats.nineCharacters : idFormats.common);
  const wire: ChatMessage[] = system.trim() ? [{ role: 'system', content: system }] : [];
  for (const message of messages) {
    if (message.role === 'user') {
      wire.push({ role: 'user', content: contentOf(message) });
      continue;
    }
    const calls = message.calls.map(mapCall);
    wire.push(assistantMessage(message, calls, quirks));
    for (const { id, result } of calls) wire.push({ role: 'tool', tool_call_id: id, content: result });
  }
  return quirks['alternating-roles'] ? alternate(wire) : wire;
}

/** Plain text where that will do, since not every server takes a list of parts. */
function contentOf({ text, images }: UserMessage): string | ContentPart[] {
  if (!images?.length) return text;
  return [
    { type: 'text', text },
    ...images.map((image): ContentPart => ({ type: 'image_url', image_url: { url: dataUrlOf(image) } })),
  ];
}

function assistantMessage({ text, own }: AssistantMessage, calls: AnsweredCall[], quirks: Quirks): ChatMessage {
  const needsStandIn = quirks['signed-calls'] && calls.every(({ replay }) => replay === undefined);
  const toolCalls = calls.map(({ id, name, arguments: json, replay }) => ({
    id,
    type: 'function' as const,
    function: { name, arguments: json },
    extra_content: needsStandIn ? unsigned : parseJson(replay),
  }));
  const extensions = {
    reasoning_content: quirks['replay-reasoning'] ? (own?.reasoning ?? '') : undefined,
    reasoning_details: own?.prefixChanged ? undefined : detailsIn(own?.replay),
  };
  return {
    role: 'assistant',
    content: text || null,
    tool_calls: calls.length > 0 ? toolCalls : undefined,
    ...extensions,
  };
}

/** The same model may have written its `replay` over the Responses API, in another shape. */
function detailsIn(replay: string | undefined): unknown {
  const saved = parseJson(replay);
  return isObject(saved) ? saved.details : undefined;
}

/** For chat templates that want the user and the assistant to take strict turns. */
function alternate(messages: ChatMessage[]): ChatMessage[] {
  const turns: ChatMessage[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    if (last?.role === 'tool' && message.role === 'user') turns.push({ role: 'assistant', content: 'Noted.' });
    if (last?.role === 'user' && message.role === 'user' && [last.content, message.content].some(Array.isArray)) {
      turns[turns.length - 1] = { role: 'user', content: [last.content, message.content].flatMap(asParts) };
    } else if (last?.role === message.role && message.role !== 'tool') {
      const content = [last.content, message.content].filter((text) => typeof text === 'string').join('\n\n');
      turns[turns.length - 1] = { ...message, content };
    } else turns.push(message);
  }
  return turns;
}

function asParts(content: string | ContentPart[]): ContentPart[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}
