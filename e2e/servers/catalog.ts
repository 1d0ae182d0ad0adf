import type { ReceivedRequest, ServerOptions } from './script';

/** The model list, in the shape of whichever service was asked. */
export function listModels(
  { path, headers }: ReceivedRequest,
  { models = ['test-model'], listed, dialects }: ServerOptions,
): object {
  if (path.startsWith('/api/tags')) return { models: models.map((name) => ({ name, model: name })) };
  const owner = dialects?.includes('llama-cpp') && { owned_by: 'llamacpp' };
  if (!headers['anthropic-version'])
    return { object: 'list', data: models.map((id) => ({ id, object: 'model', ...owner, ...listed })) };
  const data = models.map((id) => ({ type: 'model', id, display_name: id, capabilities: null, ...listed }));
  return { data, has_more: false, first_id: models[0], last_id: models.at(-1) };
}

/** Ollama's /api/show. */
export function showModel({ dialects = [], contextLength = 131_072 }: ServerOptions): object {
  const optional = (['tools', 'thinking'] as const).filter((name) => !dialects.includes(`no-${name}`));
  return {
    capabilities: [
      'completion',
      ...optional,
      ...(dialects.includes('no-images') ? [] : ['vision']),
      ...(dialects.includes('fills') ? ['insert'] : []),
    ],
    model_info: { 'general.architecture': 'llama', 'llama.context_length': contextLength },
  };
}
