import type { ChatRequest, Message as OllamaMessage } from 'ollama/browser';
import type { Effort } from '../../../shared/models';
import type { Message, ModelRequest } from '../../core/model';
import { Failure } from '../../core/failure';
import { objectIn } from '../../core/json';
import type { ModelSettings } from '../provider';
import type { ModelFacts } from './model-facts';

export type OllamaBody = ChatRequest & { stream: true; messages: OllamaMessage[]; options: { num_ctx: number } };

export function ollamaBody(request: ModelRequest, settings: ModelSettings, facts: ModelFacts): OllamaBody {
  const { model } = settings;
  // Some releases drop the image unasked, and the model then makes up what it shows.
  if (facts.seesImages === false && request.messages.some((message) => message.role === 'user' && message.images)) {
    throw new Failure(`${model} cannot see images.`);
  }
  const { reservedOutputTokens: reserve = 0, temperature } = settings;
  if (reserve >= facts.contextTokens) {
    const detail = `Its window is ${facts.contextTokens} tokens, and reservedOutputTokens is ${reserve}. Lower that, or raise the window.`;
    throw new Failure(`The reserve leaves ${model} no room for the chat.`, { detail, remedy: 'open-settings' });
  }
  const tools = request.tools.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
  return {
    model,
    stream: true,
    think: facts.thinks ? thinkFor(request.effort, model) : undefined,
    options: {
      num_ctx: facts.contextTokens,
      num_predict: settings.maxOutputTokens ?? settings.reservedOutputTokens,
      temperature,
    },
    tools: tools.length > 0 ? tools : undefined,
    messages: [
      ...(request.system ? [{ role: 'system', content: request.system }] : []),
      ...request.messages.flatMap(messagesOf),
    ],
  };
}

function thinkFor(effort: Effort, model: string): ChatRequest['think'] {
  if (effort === 'auto') return undefined;
  // Only gpt-oss has levels, and it cannot stop thinking.
  if (!/gpt-oss/i.test(model)) return effort !== 'none';
  if (effort === 'none' || effort === 'minimal') return 'low';
  return effort === 'xhigh' || effort === 'max' ? 'high' : effort;
}

function messagesOf(message: Message): OllamaMessage[] {
  if (message.role === 'user') {
    return [{ role: 'user', content: message.text, images: message.images?.map(({ base64 = '' }) => base64) }];
  }
  const { text, calls, own } = message;
  const toolCalls = calls.map((call) => ({
    function: { name: call.name, arguments: objectIn(call.arguments) },
  }));
  return [
    {
      role: 'assistant',
      content: text,
      thinking: own?.reasoning || undefined,
      tool_calls: calls.length > 0 ? toolCalls : undefined,
    },
    ...calls.map(({ name, result }) => ({ role: 'tool', tool_name: name, content: result })),
  ];
}
