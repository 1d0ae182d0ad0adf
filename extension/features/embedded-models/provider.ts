import { exactCount } from '../../../shared/amounts';
import type { Prompt } from '../../../shared/embedded';
import { Failure } from '../../core/failure';
import type { ModelRequest, StreamReply } from '../../core/model';
import { splitThinkTags } from '../../providers/markup/think-tags';
import type { Provider } from '../../providers/provider';
import { withTextEnvelope } from '../../providers/text-envelope';
import { embeddedModelOf, nameOf, type EmbeddedModel } from './embedded-model';
import type { Engine } from './engine';
import { eventsOf, type Job } from './job';

export function embeddedProvider(engine: Engine): Provider {
  return {
    listModels: async () => [],
    connect({ provider }, settings, memory) {
      const model = embeddedModelOf(provider === 'litert' ? provider : 'transformers', settings);
      const stream: StreamReply = (request, signal) =>
        splitThinkTags(eventsOf(signal, (job) => reply(engine, model, request, job)));
      return withTextEnvelope(stream, 'text', memory);
    },
  };
}

async function reply(engine: Engine, model: EmbeddedModel, request: ModelRequest, job: Job): Promise<void> {
  if (request.messages.some((message) => message.role === 'user' && message.images)) {
    throw new Failure(`${nameOf(model)} cannot see images.`);
  }
  const prompt = promptOf(request, model);
  const { ending, ...usage } = await engine.generate(model, prompt, job);
  if (ending === 'too-long') {
    const [has, takes] = [usage.inputTokens, prompt.maxInputTokens].map((count) => count && exactCount(count));
    throw new Failure(`This chat is too long for ${nameOf(model)}.`, {
      detail: has ? `It has ${has} tokens, and the model takes ${takes}.` : `The model takes ${takes} tokens.`,
      remedy: 'new-chat',
      isTooLong: true,
    });
  }
  job.emit({ type: 'end', reason: ending, calls: [], usage: { ...usage, cost: 0 } });
}

function promptOf({ system, messages, effort }: ModelRequest, { windowTokens, outputTokens }: EmbeddedModel): Prompt {
  const merged: Prompt['messages'] = system ? [{ role: 'system', content: system }] : [];
  for (const { role, text } of messages) {
    const last = merged.at(-1);
    // Many templates refuse two messages in a row from one side.
    if (last?.role === role) last.content += `\n\n${text}`;
    else merged.push({ role, content: text });
  }
  return {
    messages: merged,
    maxInputTokens: windowTokens - outputTokens,
    maxOutputTokens: outputTokens,
    thinks: effort !== 'auto' && effort !== 'none',
  };
}
