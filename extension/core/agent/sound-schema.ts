import { isObject } from '../json';
import { head } from '../text';

type Schema = Record<string, unknown>;

/** Tried in turn, until a copy is small enough. */
const DETAILS = [
  { depth: 8, text: 1000 },
  { depth: 4, text: 200 },
  { depth: 1, text: 80 },
];
const MOST_CHARACTERS = 12_000;
/** References can multiply a small schema. */
const MOST_NODES = 1000;
const MOST_REFERENCES_IN_A_ROW = 8;
const MOST_ENUM_VALUES = 200;

const TYPES = new Set<unknown>(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);
const LIMITS: Record<string, string[]> = {
  array: ['minItems', 'maxItems'],
  string: ['minLength', 'maxLength'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
  integer: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
};

interface Walk {
  root: Schema;
  text: number;
  nodesLeft: number;
}

/**
 * A bounded copy of a stranger's JSON Schema, without references or anything that is out of place. It only guides the
 * model, so it may allow more than the original: the tool checks its own arguments.
 */
export function soundSchema(root: Schema): Schema {
  for (const { depth, text } of DETAILS) {
    const walk = { root, text, nodesLeft: MOST_NODES };
    const copy = asOneObject(copyOf(root, depth, walk));
    if (walk.nodesLeft >= 0 && JSON.stringify(copy).length <= MOST_CHARACTERS) return copy;
  }
  return { type: 'object', properties: {}, additionalProperties: true };
}

/** Servers take only an object at the top, so the alternatives there pool their properties. */
function asOneObject({ anyOf, properties, required, additionalProperties }: Schema): Schema {
  const pooled = [...((anyOf ?? []) as Schema[]).map((each) => each.properties), properties];
  return defined({ type: 'object', properties: merged(pooled), required, additionalProperties });
}

function copyOf(given: unknown, depth: number, walk: Walk): Schema {
  if (walk.nodesLeft-- <= 0) return {};
  const schema = flattened(given, walk.root);
  const child = (value: unknown) => (depth > 0 ? copyOf(value, depth - 1, walk) : {});
  const types = typesOf(schema);
  const values = schema.const === undefined ? schema.enum : [schema.const];
  const alternatives = listOf(schema.anyOf ?? schema.oneOf).slice(0, MOST_NODES);
  const copy: Schema = {
    type: types.length > 1 ? types : types[0],
    description: typeof schema.description === 'string' ? head(schema.description, walk.text) : undefined,
    enum: isShortList(values) ? values : undefined,
    default: isScalar(schema.default) ? schema.default : undefined,
    anyOf: depth > 0 && alternatives.length > 0 ? alternatives.map(child) : undefined,
  };
  for (const limit of types.flatMap((type) => LIMITS[type] ?? [])) {
    if (Number.isFinite(schema[limit])) copy[limit] = schema[limit];
  }
  if (types.includes('string') && typeof schema.format === 'string') copy.format = schema.format;
  if (types.includes('array')) {
    const tuple = listOf(schema.prefixItems ?? schema.items);
    copy.items = child(tuple.length > 0 ? { anyOf: tuple } : schema.items);
  }
  if (types.includes('object') && depth > 0) Object.assign(copy, membersOf(schema, child));
  return defined(copy);
}

function membersOf({ properties, required, additionalProperties: others }: Schema, child: (value: unknown) => Schema) {
  const given = Object.entries(isObject(properties) ? properties : {}).filter(([, member]) => member !== false);
  const names = new Set<unknown>(given.map(([name]) => name));
  const needed = [...new Set(listOf(required))].filter((name) => names.has(name));
  return {
    properties: Object.fromEntries(given.map(([name, member]) => [name, child(member)])),
    required: needed.length > 0 ? needed : undefined,
    additionalProperties: isObject(others) ? child(others) : typeof others === 'boolean' ? others : undefined,
  };
}

/** With what it refers to, and the parts of its `allOf`, as its own. */
function flattened(given: unknown, root: Schema): Schema {
  const schema = resolved(given, root);
  if (!Array.isArray(schema.allOf)) return schema;
  const parts = [...schema.allOf.slice(0, MOST_NODES).map((part) => resolved(part, root)), schema];
  const properties = merged(parts.map((part) => part.properties));
  const required = parts.flatMap((part) => listOf(part.required));
  return { ...merged(parts), ...(Object.keys(properties).length > 0 && { properties, required }) };
}

function resolved(given: unknown, root: Schema): Schema {
  let schema = isObject(given) ? given : {};
  for (let hops = 0; typeof schema.$ref === 'string' && hops < MOST_REFERENCES_IN_A_ROW; hops++) {
    const { $ref, ...own } = schema;
    const [start, ...steps] = $ref.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
    const target = steps.reduce<unknown>((at, step) => (at as Schema | undefined)?.[step], start === '#' ? root : {});
    schema = merged([target, own]);
  }
  return schema;
}

function typesOf({ type, properties, items }: Schema): string[] {
  const named = [...new Set([type].flat())].filter((each) => TYPES.has(each)) as string[];
  if (named.length > 0) return named;
  if (isObject(properties)) return ['object'];
  return items === undefined ? [] : ['array'];
}

function isShortList(values: unknown): boolean {
  return Array.isArray(values) && values.length > 0 && values.length <= MOST_ENUM_VALUES && values.every(isScalar);
}

function isScalar(value: unknown): boolean {
  return value === null || typeof value !== 'object';
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function merged(objects: unknown[]): Schema {
  return Object.fromEntries(objects.filter(isObject).flatMap((each) => Object.entries(each)));
}

function defined(schema: Schema): Schema {
  return Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
}
