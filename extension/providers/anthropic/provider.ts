import * as z from 'zod';
import { effort, type Effort } from '../../../shared/models';
import type { StreamReply } from '../../core/model';
import { ask } from '../http/exchange';
import { isObject } from '../../core/json';
import { abilitiesIn, termsIn } from '../listed-terms';
import { withLiteLlmPrices } from '../litellm-prices';
import { withPlainSchemas } from '../plain-schemas';
import type { Provider } from '../provider';
import { adapt } from '../quirks';
import { withTextEnvelope } from '../text-envelope';
import { clientFor, protocolHeaders } from './client';
import { messagesBody, messagesLessons } from './request';
import { streamMessage } from './stream';

const listing = z.array(
  z.looseObject({
    id: z.string(),
    display_name: z.string().optional(),
    capabilities: z.looseObject({ effort: z.record(z.string(), z.unknown()).nullish() }).nullish(),
  }),
);

export const anthropicProvider: Provider = {
  connect(connection, settings, memory) {
    const native: StreamReply = (request, signal, onReceipt) =>
      adapt(memory, (quirks) => {
        const body = messagesBody(request, settings, quirks);
        return { events: streamMessage(connection, body, signal, onReceipt), lessons: messagesLessons(body, request) };
      });
    return withPlainSchemas(withTextEnvelope(native, settings.toolCalling, memory), settings.model, memory);
  },

  async listModels(connection, signal) {
    const listed = await ask({ connection, protocolHeaders }, signal, listing, async (link) => {
      const page = await clientFor(link).models.list({ limit: 1000 });
      return page.data;
    });
    const found = listed.map(({ id, display_name, capabilities, ...rest }) => ({
      model: id,
      label: display_name,
      efforts: capabilities?.effort ? effortsIn(capabilities.effort) : undefined,
      abilities: abilitiesIn({ capabilities }),
      ...termsIn(rest),
    }));
    return withLiteLlmPrices(found, listed[0]?.created_at, connection, signal);
  },
};

function effortsIn(capability: Record<string, unknown>): Effort[] {
  const levels = effort.options.filter((level) => isObject(capability[level]) && capability[level].supported);
  return levels.length > 0 ? ['auto', ...levels] : [];
}
