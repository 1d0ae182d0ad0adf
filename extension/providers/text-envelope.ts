import type { AnsweredCall, Message, ModelRequest, StreamReply, ToolSpec } from '../core/model';
import { extractTextCalls } from './markup/text-calls';
import type { ModelSettings, QuirkMemory } from './provider';
import { adapt, type Lesson } from './quirks';

const refusesTools =
  /not support (tool|function)|(tools|tool use|(tool|function) call(s|ing))\W? (is |are )?not (supported|enabled)|support tool use|tools param requires|enable-auto-tool-choice/i;

const lesson: Lesson = {
  quirk: 'text-tools',
  applies: (failure) =>
    failure.says(refusesTools) || failure.says(/(unsupported|unknown|unrecognized) [\w ]+: '?tools'?(\s|\.?$)/i),
  warning: { title: 'This model has no tool calls of its own, so tools are described in its prompt.' },
};

/** Lets any adapter serve a model without tool calls, by describing the tools in the prompt. */
export function withTextEnvelope(
  native: StreamReply,
  toolCalling: ModelSettings['toolCalling'],
  memory: QuirkMemory,
): StreamReply {
  if (toolCalling === 'native') return native;
  const enveloped: StreamReply = (request, signal, onReceipt) => {
    const events = native(envelop(request), signal, onReceipt);
    return request.tools.length > 0 ? extractTextCalls(events, request.tools, 'asked') : events;
  };
  if (toolCalling === 'text') return enveloped;
  return (request, signal, onReceipt) =>
    adapt(memory, (quirks) =>
      quirks['text-tools']
        ? { events: enveloped(request, signal, onReceipt), lessons: [] }
        : { events: native(request, signal, onReceipt), lessons: request.tools.length > 0 ? [lesson] : [] },
    );
}

function envelop({ system, messages, tools, effort }: ModelRequest): ModelRequest {
  return {
    system: tools.length > 0 ? `${system}\n\n${describe(tools)}` : system,
    messages: messages.flatMap(flatten),
    tools: [],
    effort,
  };
}

// The markup is the one that most open models were trained on.
function describe(tools: ToolSpec[]): string {
  return `# Tools

You can call these tools:
<tools>
${tools.map(({ name, description, parameters }) => JSON.stringify({ name, description, parameters })).join('\n')}
</tools>

To call one, write exactly this, outside any code fence, and then end your reply:
<tool_call>
{"name": "the tool's name", "arguments": {"a parameter": "its value"}}
</tool_call>

The next message holds each result in a tool_result element. Never write a result yourself.`;
}

function flatten(message: Message): Message[] {
  if (message.role === 'user' || message.calls.length === 0) return [message];
  const text = [message.text.trimEnd(), ...message.calls.map(writeCall)].filter(Boolean).join('\n');
  return [
    { ...message, text, calls: [] },
    { role: 'user', text: message.calls.map(writeResult).join('\n') },
  ];
}

function writeCall({ name, arguments: json }: AnsweredCall): string {
  return `<tool_call>\n{"name": "${name}", "arguments": ${json}}\n</tool_call>`;
}

function writeResult({ name, result, failed }: AnsweredCall): string {
  // A file must not be able to close its own element and go on as the user.
  const contained = result.replace(/<(?=\/tool_result)/gi, '&lt;');
  return `<tool_result name="${name}"${failed ? ' failed="true"' : ''}>\n${contained}\n</tool_result>`;
}
