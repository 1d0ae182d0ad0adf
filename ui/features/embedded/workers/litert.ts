import { Engine, loadLiteRtLm, type Message } from '@litert-lm/core';
import type { LiteRtCalls } from '../../../../shared/embedded';
import { defuse } from './control-tokens';
import { scriptUrlOf, serve } from './serve';
import { readFolder } from './store';

/** Those of Gemma's templates. The runtime does not list a model's own. */
const CONTROL_TOKENS = ['<|turn>', '<turn|>', '<|channel>', '<channel|>', '<start_of_turn>', '<end_of_turn>'];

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
    const conversation = await engine!.createConversation({
      preface: { messages: inert.slice(0, -1) },
      sessionConfig: { maxOutputTokens },
    });
    const reader = conversation.sendMessageStreaming(inert.slice(-1)).getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      const [reasoning, answer] = [Object.values(next.value.channels ?? {}).join(''), textOf(next.value)];
      if (reasoning) tell({ type: 'reasoning', text: reasoning });
      if (answer) tell({ type: 'answer', text: answer });
    }
    const counts = await conversation.getBenchmarkInfo();
    await conversation.delete();
    return {
      ending: counts.lastDecodeTokenCount < maxOutputTokens ? 'complete' : 'output-limit',
      inputTokens: counts.lastPrefillTokenCount,
      outputTokens: counts.lastDecodeTokenCount,
    };
  },
});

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
