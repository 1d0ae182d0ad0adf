import { Engine, loadLiteRtLm, type Conversation, type Message } from '@litert-lm/core';
import type { LiteRtCalls, Update } from '../../../../shared/embedded';
import { messageOf } from '../../../../shared/errors';
import { defuse } from './control-tokens';
import { scriptUrlOf, serve } from './serve';
import { readFolder } from './store';

/** Those of Gemma's templates. The runtime does not list a model's own. */
const CONTROL_TOKENS = [
  ...['turn', 'channel', 'tool', 'tool_call', 'tool_response', 'image', 'audio'].flatMap((name) => [
    `<|${name}>`,
    `<${name}|>`,
  ]),
  ...['think', 'image', 'audio', 'video'].map((name) => `<|${name}|>`),
  ...['turn', 'image', 'audio'].flatMap((name) => [`<start_of_${name}>`, `<end_of_${name}>`]),
  ...['image_soft_token', 'audio_soft_token', 'bos', 'eos'].map((name) => `<${name}>`),
];

/** The runtime counts a prompt only by refusing it. */
const TOO_LONG = 'Input token ids are too long';

let engine: Engine | undefined;

serve<LiteRtCalls>({
  async loadLiteRt({ folder, runtimeFolder, windowTokens }) {
    const runtime = await readFolder(runtimeFolder);
    const wasmUrl = URL.createObjectURL(new Blob([fileOf(runtime, '.wasm')], { type: 'application/wasm' }));
    Object.assign(self, { Module: { locateFile: () => wasmUrl } });
    // An address that does not end in .js is taken for a folder.
    await loadLiteRtLm(`${scriptUrlOf(fileOf(runtime, '.js'))}#.js`);
    engine = await Engine.create({
      model: fileOf(await readFolder(folder), '.litertlm'),
      mainExecutorSettings: { maxNumTokens: windowTokens },
      // Only then does it count tokens.
      benchmarkEnabled: true,
    });
  },

  async generate({ messages, maxOutputTokens }, { tell }) {
    const inert = messages.map(({ role, content }) => ({ role, content: defuse(content, CONTROL_TOKENS) }));
    let conversation: Conversation | undefined;
    try {
      conversation = await engine!.createConversation({
        preface: { messages: inert.slice(0, -1) },
        sessionConfig: { maxOutputTokens },
      });
      await passOn(conversation.sendMessageStreaming(inert.slice(-1)), tell);
      const counts = await conversation.getBenchmarkInfo();
      return {
        ending: counts.lastDecodeTokenCount < maxOutputTokens ? 'complete' : 'output-limit',
        inputTokens: counts.lastPrefillTokenCount,
        outputTokens: counts.lastDecodeTokenCount,
      };
    } catch (error) {
      if (messageOf(error).includes(TOO_LONG)) return { ending: 'too-long' };
      throw error;
    } finally {
      await conversation?.delete();
    }
  },
});

async function passOn(reply: ReadableStream<Message>, tell: (update: Update) => void): Promise<void> {
  const reader = reply.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const [reasoning, answer] = [Object.values(next.value.channels ?? {}).join(''), textOf(next.value)];
    if (reasoning) tell({ type: 'reasoning', text: reasoning });
    if (answer) tell({ type: 'answer', text: answer });
  }
}

function fileOf(files: Map<string, Blob>, ending: string): Blob {
  const file = [...files].find(([name]) => name.endsWith(ending))?.[1];
  if (!file) throw new Error(`Its downloaded files hold no ${ending} file.`);
  return file;
}

function textOf({ content = '' }: Message): string {
  return typeof content === 'string'
    ? content
    : content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}
