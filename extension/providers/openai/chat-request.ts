import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import type { ModelRequest } from '../../core/model';
import type { ModelSettings } from '../provider';
import { effortLesson, effortToSend, type Lesson, type Quirks } from '../quirks';
import { chatMessages } from './chat-messages';

export type ChatBody = ChatCompletionCreateParamsStreaming;

export function chatBody(request: ModelRequest, settings: ModelSettings, quirks: Quirks): ChatBody {
  // Servers that do not know the newer name ignore it silently; those that dropped the older one say so.
  const limitField = quirks['max-completion-tokens'] ? 'max_completion_tokens' : 'max_tokens';
  const tools = request.tools.map(({ name, description, parameters }) => ({
    type: 'function' as const,
    function: { name, description, parameters },
  }));
  return {
    model: settings.model,
    stream: true,
    stream_options: quirks['no-stream-options'] ? undefined : { include_usage: true },
    reasoning_effort: effortToSend(request.effort, quirks),
    [limitField]: quirks['no-output-limit'] ? undefined : settings.maxOutputTokens,
    tools: tools.length > 0 ? tools : undefined,
    messages: chatMessages(request, {
      ...quirks,
      'replay-reasoning': settings.replayReasoning ?? quirks['replay-reasoning'],
    }),
  };
}

export function chatLessons(body: ChatBody, { replayReasoning }: ModelSettings): Lesson[] {
  const effort = body.reasoning_effort;
  return [
    { quirk: 'max-completion-tokens', applies: (failure) => body.max_tokens && failure.refusesField('max_tokens') },
    {
      quirk: 'no-output-limit',
      applies: (failure) => body.max_completion_tokens && failure.refusesField('max_completion_tokens'),
      warning: { title: 'This model takes no output limit, so maxOutputTokens is not sent.' },
    },
    { quirk: 'no-stream-options', applies: (failure) => body.stream_options && failure.refusesField('stream_options') },
    {
      quirk: 'replay-reasoning',
      applies: (failure) => replayReasoning === undefined && failure.says(/reasoning_content/),
    },
    { quirk: 'nine-character-ids', applies: (failure) => failure.says(/call id.*length (of )?9/i) },
    { quirk: 'signed-calls', applies: (failure) => failure.says(/missing a `?thought_signature/i) },
    { quirk: 'alternating-roles', applies: (failure) => failure.says(/roles must alternate|after role 'tool'/i) },
    ...(effort
      ? [
          effortLesson(
            effort,
            // Refused only along with tools, it calls for the Responses API, not for less effort.
            (failure) =>
              failure.says(/reasoning[_ .]?effort|not support thinking/i) && !failure.says(/function tools/i),
          ),
        ]
      : []),
  ];
}
