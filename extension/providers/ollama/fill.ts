import * as z from 'zod';
import type { FillGap, ModelEvent } from '../../core/model';
import { exchange } from '../http/exchange';
import type { Connection, ModelSettings } from '../provider';
import { streamingClientFor } from './client';
import type { ModelFacts } from './model-facts';
import { linesOf } from './stream';

const line = z.object({ response: z.string().nullish(), done: z.boolean(), done_reason: z.string().optional() });

export function ollamaFill(connection: Connection, settings: ModelSettings, facts: ModelFacts): FillGap {
  const { model, maxOutputTokens, temperature } = settings;
  // With another window than the chat's, Ollama would load the model anew at each change between the two.
  const options = { num_ctx: facts.contextTokens, num_predict: maxOutputTokens, temperature };
  return ({ before, after }, signal) =>
    exchange({ connection }, signal, async function* (link): AsyncGenerator<ModelEvent> {
      // An empty prompt only loads the model, and an empty suffix selects the chat template.
      const texts = { prompt: before || '\n', suffix: after || '\n' };
      const think = facts.thinks ? false : undefined;
      const lines = await streamingClientFor(link).generate({ model, ...texts, stream: true, think, options });
      for await (const received of linesOf(connection, lines)) {
        const { response, done, done_reason } = line.parse(received);
        if (response) yield { type: 'answer', text: response };
        if (done) yield { type: 'end', reason: done_reason === 'length' ? 'output-limit' : 'complete', calls: [] };
      }
    });
}
