import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import description from './openapi/api.github.com.json';

export interface Schema {
  $ref?: string;
  type?: string;
  format?: string;
  nullable?: boolean;
  enum?: unknown[];
  minLength?: number;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: boolean | Schema;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  schema: Schema;
  'x-multi-segment'?: boolean;
}

interface Payload {
  required?: boolean;
  content?: Record<string, { schema: Schema }>;
}

export interface Operation {
  operationId: string;
  parameters?: Parameter[];
  requestBody?: Payload;
  responses: Record<string, Payload>;
}

const { paths, components } = description as unknown as {
  paths: Record<string, Record<string, Operation>>;
  components: Record<string, Record<string, object>>;
};

export function resolved<Node extends object>(node: Node): Node {
  const [, , kind, name] = (node as Schema).$ref?.split('/') ?? [];
  return kind && name ? resolved(components[kind]![name] as Node) : node;
}

export const parametersOf = (operation: Operation): Parameter[] => (operation.parameters ?? []).map(resolved);
export const schemaOf = (payload: Payload): Schema | undefined =>
  resolved(payload).content?.['application/json']?.schema;

// The longest first, so that the ref of `commits/{ref}` does not swallow `/status`.
const templates = Object.keys(paths).sort((a, b) => b.split('/').length - a.split('/').length);

export function findOperation(
  method: string,
  path: string,
): { operation: Operation; params: Record<string, string> } | undefined {
  for (const template of templates) {
    const operation = paths[template]![method.toLowerCase()];
    if (!operation) continue;
    const pattern = template.replace(/\/\{(\w+)\}/g, (_, name: string) => {
      if (name === 'path') return '(?:/|$)(?<path>.*)';
      const spansSegments = parametersOf(operation).find((parameter) => parameter.name === name)?.['x-multi-segment'];
      return `/(?<${name}>${spansSegments ? '.+' : '[^/]+'})`;
    });
    const match = new RegExp(`^${pattern}$`).exec(path);
    if (!match) continue;
    const params = Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
    return { operation, params: Object.fromEntries(params) };
  }
  return undefined;
}

/** OpenAPI 3.0's `nullable` also stands beside `enum` and `allOf`, where Ajv does not honour it. */
function asJsonSchema(schema: object): object {
  return JSON.parse(JSON.stringify(schema).replaceAll('"#/components', '"github#/components'), (_, node) => {
    if (typeof node?.nullable !== 'boolean') return node;
    const { nullable, ...rest } = node;
    return nullable ? { anyOf: [rest, { type: 'null' }] } : rest;
  });
}

const ajv = new Ajv({
  strict: false,
  validateSchema: false,
  inlineRefs: false,
  logger: false,
  code: { optimize: false },
});
addFormats(ajv);
ajv.addSchema(asJsonSchema({ components: { schemas: components.schemas } }), 'github');
const validators = new Map<Schema, ReturnType<Ajv['compile']>>();

/** Says how a value departs from a schema. `label` names the value. */
export function mismatch(schema: Schema, value: unknown, label: string): string | undefined {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(asJsonSchema(schema)));
  const validate = validators.get(schema)!;
  return validate(value) ? undefined : ajv.errorsText(validate.errors, { dataVar: label });
}
