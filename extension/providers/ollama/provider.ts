import type { StreamReply } from '../../core/model';
import { readLooseMarkup } from '../markup/loose-markup';
import { withPlainSchemas } from '../plain-schemas';
import type { Connection, ModelSettings, Provider, QuirkMemory } from '../provider';
import { withTextEnvelope } from '../text-envelope';
import { ollamaFill } from './fill';
import { isCloud, listInstalled, listTags } from './installed';
import { pickerEntries } from './picker-entries';
import { readModelFacts, type ModelFacts } from './model-facts';
import { ollamaBody } from './request';
import { streamOllama } from './stream';

export const ollamaProvider: Provider = {
  connect(connection, settings, memory) {
    let stream: StreamReply | undefined;
    return async function* (request, signal) {
      stream ??= streamFor(connection, settings, memory, await readModelFacts(connection, settings, signal));
      yield* withPlainSchemas(stream, settings.model, memory)(request, signal);
    };
  },

  listModels: async (connection, signal) =>
    (await listTags(connection, signal)).map((tag) => ({ model: tag.name, ...(isCloud(tag) && { isCloud: true }) })),

  describeModels: async (connection, signal) => pickerEntries(await listInstalled(connection, signal)),

  async findFill(connection, settings, signal) {
    const facts = await readModelFacts(connection, settings, signal);
    return facts.fills ? ollamaFill(connection, settings, facts) : undefined;
  },

  readTerms: async (connection, settings, signal) => ({
    window: (await readModelFacts(connection, settings, signal)).contextTokens,
  }),
};

function streamFor(
  connection: Connection,
  settings: ModelSettings,
  memory: QuirkMemory,
  facts: ModelFacts,
): StreamReply {
  const native: StreamReply = (request, signal) =>
    readLooseMarkup(streamOllama(connection, ollamaBody(request, settings, facts), signal), request.tools);
  const { toolCalling = 'auto' } = settings;
  if (toolCalling !== 'auto' || facts.hasTools === undefined) return withTextEnvelope(native, toolCalling, memory);
  return withTextEnvelope(native, facts.hasTools ? 'native' : 'text', memory);
}
