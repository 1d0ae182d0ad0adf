import { isObject } from '../core/json';
import type { ModelRequest, StreamReply } from '../core/model';
import type { QuirkMemory } from './provider';
import { adapt, type Lesson } from './quirks';

type Schema = Record<string, unknown>;

const NEEDS_PLAIN = /gemini/i;
const KEPT = ['description', 'required', 'minItems', 'maxItems', 'minLength', 'maxLength', 'minimum', 'maximum'];

const lesson: Lesson = {
  quirk: 'plain-schemas',
  applies: (failure) => failure.says(/schema|parameters|function_?declarations|\btools\W\d|tools\.function/i),
};

/** Gemini takes only a part of JSON Schema. Behind a gateway it may have any name, so a refusal also leads to that part. */
export function withPlainSchemas(stream: StreamReply, model: string, memory: QuirkMemory): StreamReply {
  return (request, signal, onReceipt) => {
    if (!request.tools.some(({ isOutside }) => isOutside)) return stream(request, signal, onReceipt);
    return adapt(memory, (quirks) =>
      quirks['plain-schemas'] || NEEDS_PLAIN.test(model)
        ? { events: stream(withPlainTools(request), signal, onReceipt), lessons: [] }
        : { events: stream(request, signal, onReceipt), lessons: [lesson] },
    );
  };
}

function withPlainTools(request: ModelRequest): ModelRequest {
  const tools = request.tools.map((spec) =>
    spec.isOutside ? { ...spec, parameters: { properties: {}, ...plain(spec.parameters) } } : spec,
  );
  return { ...request, tools };
}

/** One type for each value, and only the keywords that every server knows. The core has bounded the schema already. */
function plain(schema: Schema): Schema {
  const types = [schema.type ?? []].flat().filter((type) => type !== 'null');
  const alternatives = ((schema.anyOf ?? []) as Schema[]).filter(({ type }) => type !== 'null');
  if (types.length === 0 && alternatives.length > 0) {
    // Nothing may stand beside `anyOf`.
    const described = alternatives.map((each) => plain({ description: schema.description, ...each }));
    return described.length > 1 ? { anyOf: described } : described[0]!;
  }
  const values = ((schema.enum ?? []) as unknown[]).filter((value) => value !== null);
  const type = types[0] ?? (values.length > 0 ? typeof values[0] : 'string');
  const copy: Schema = { type };
  for (const key of KEPT) if (schema[key] !== undefined) copy[key] = schema[key];
  if (type !== 'object') delete copy.required;
  if (values.length > 0 && type === 'string') copy.enum = values.map(String);
  else if (values.length > 0) copy.description = `${copy.description ?? ''} One of: ${values.join(', ')}.`.trim();
  if (type === 'array') copy.items = plain(isObject(schema.items) ? schema.items : {});
  const members = Object.entries(type === 'object' && isObject(schema.properties) ? schema.properties : {});
  if (members.length > 0)
    copy.properties = Object.fromEntries(members.map(([name, each]) => [name, plain(each as Schema)]));
  return copy;
}
