import * as z from 'zod';
import { Failure } from '../../core/failure';
import type { StreamReply } from '../../core/model';
import { ask } from '../http/exchange';
import { abilitiesIn, termsIn } from '../listed-terms';
import { withLiteLlmPrices } from '../litellm-prices';
import { withPlainSchemas } from '../plain-schemas';
import type { Provider } from '../provider';
import { adapt, type Lesson } from '../quirks';
import { withTextEnvelope } from '../text-envelope';
import { chatBody, chatLessons } from './chat-request';
import { streamChat } from './chat-stream';
import { clientFor } from './client';
import { llamaCppFill } from './llama-cpp-fill';
import { responsesBody, responsesLessons } from './responses-request';
import { streamResponse } from './responses-stream';

const models = z.array(z.looseObject({ id: z.string(), name: z.string().nullish() }));
const listing = z.union([z.object({ data: models }).transform(({ data }) => data), models]);

const switchToResponses: Lesson = {
  quirk: 'responses',
  applies: (failure) =>
    failure.says(/\/responses\b|responses (api|endpoint)|function tools with reasoning_effort are not supported/i),
};

export const openAiProvider: Provider = {
  connect(connection, settings, memory) {
    const { api = 'auto' } = settings;
    const native: StreamReply = (request, signal, onReceipt) =>
      adapt(memory, (quirks) => {
        if (api === 'responses' || (api === 'auto' && quirks.responses)) {
          const body = responsesBody(request, settings, quirks);
          return { events: streamResponse(connection, body, signal, onReceipt), lessons: responsesLessons(body) };
        }
        const body = chatBody(request, settings, quirks);
        return {
          events: streamChat(connection, body, request.tools, signal, onReceipt),
          lessons: [...(api === 'auto' ? [switchToResponses] : []), ...chatLessons(body, settings)],
        };
      });
    return withPlainSchemas(withTextEnvelope(native, settings.toolCalling, memory), settings.model, memory);
  },

  async findFill(connection, settings, signal) {
    const listed = await ask({ connection }, signal, listing, (link) => clientFor(link).get('/models')).catch(
      (error: unknown) => {
        // A server may chat though it has no list.
        if (!(error instanceof Failure) || error.options.transient) throw error;
      },
    );
    return listed?.some((entry) => entry.owned_by === 'llamacpp') ? llamaCppFill(connection, settings) : undefined;
  },

  async listModels(connection, signal) {
    const listed = await ask({ connection }, signal, listing, (link) => clientFor(link).get('/models'));
    const found = listed.map((entry) => ({
      model: entry.id,
      label: entry.name ?? undefined,
      abilities: abilitiesIn(entry),
      ...termsIn(entry),
    }));
    return withLiteLlmPrices(found, listed[0]?.created, connection, signal);
  },
};
