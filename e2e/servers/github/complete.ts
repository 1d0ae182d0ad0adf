import { mismatch, resolved, type Schema } from './description';

const TEXT_BY_FORMAT: Record<string, string> = {
  'date-time': '2024-01-01T00:00:00Z',
  email: 'ada@example.com',
  uri: 'https://github.invalid/',
};

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Follows references, and merges the parts of an `allOf`. */
export function flattened(given: Schema): Schema {
  const { allOf = [], ...schema } = resolved(given);
  return allOf.map(flattened).reduce(
    (all, part) => ({
      ...part,
      ...all,
      properties: { ...part.properties, ...all.properties },
      required: [...(part.required ?? []), ...(all.required ?? [])],
    }),
    schema,
  );
}

/** Fills in the required fields that `partial` lacks, with null wherever that is allowed. What it has stays as it is. */
export function complete(given: Schema, partial?: unknown): unknown {
  const schema = flattened(given);
  if (partial === null || (partial === undefined && schema.nullable)) return null;
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices && !schema.properties) {
    const candidates = choices.map((choice) => complete(choice, partial));
    return candidates.find((candidate, index) => !mismatch(choices[index]!, candidate, '')) ?? candidates[0];
  }
  const value = partial ?? blank(schema);
  if (Array.isArray(value)) return value.map((item) => complete(schema.items ?? {}, item));
  if (!isObject(value)) return value;
  const present = Object.keys(value).filter((name) => value[name] !== undefined);
  const names = new Set([...present, ...(schema.required ?? [])]);
  return Object.fromEntries([...names].map((name) => [name, complete(schema.properties?.[name] ?? {}, value[name])]));
}

function blank({ type, format = '', minLength = 0, enum: values, properties }: Schema): unknown {
  if (values) return values[0];
  if (type === 'object' || properties) return {};
  if (type === 'array') return [];
  if (type === 'boolean') return false;
  if (type === 'integer' || type === 'number') return 0;
  return TEXT_BY_FORMAT[format] ?? '0'.repeat(minLength);
}
