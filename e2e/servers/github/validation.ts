import { complete, flattened, isObject } from './complete';
import { mismatch, type Operation, parametersOf, type Schema, schemaOf } from './description';
import type { GitHubAnswer } from './route';

/** Any operation can be refused for its sign-in, access or rate limit, though few of them list it. */
const GENERAL_REFUSALS = [401, 403, 404, 429];
const BASIC_ERROR: Schema = { $ref: '#/components/schemas/basic-error' };

/** Says how a request departs from the description. GitHub would ignore a misspelt name, so that counts too. */
export function requestFault(operation: Operation, params: Record<string, string>, body: unknown): string | undefined {
  const parameters = parametersOf(operation);
  const stranger = Object.keys(params).find((name) => !parameters.some((parameter) => parameter.name === name));
  if (stranger) return `there is no parameter ${stranger}`;
  for (const { name, required, schema } of parameters) {
    const text = params[name];
    const fault = text === undefined ? required && `${name} is missing` : mismatch(schema, typed(text, schema), name);
    if (fault) return fault;
  }
  const { requestBody } = operation;
  if (body === undefined) return requestBody?.required ? 'the body is missing' : undefined;
  const schema = requestBody && schemaOf(requestBody);
  return schema ? (mismatch(schema, body, 'body') ?? unknownField(schema, body, 'body')) : 'it takes no body';
}

/** Completes a route's answer, and says how the result departs from the description. */
export function checkedReply(operation: Operation, given: GitHubAnswer): { answer: GitHubAnswer; fault?: string } {
  const { status, body } = given;
  const response = operation.responses[status];
  if (!response && !given.isUndescribed && !GENERAL_REFUSALS.includes(status)) {
    return { answer: given, fault: `the status ${status} is not described` };
  }
  const schema = response ? schemaOf(response) : BASIC_ERROR;
  // Bytes are another media type, for which the description has no schema.
  if (body instanceof Uint8Array || (!schema && body === undefined)) return { answer: given };
  if (!schema) return { answer: given, fault: `the status ${status} has no body` };
  const answer = { ...given, body: complete(schema, body) };
  const stranger = status < 300 ? unknownField(schema, body, 'reply') : undefined;
  return { answer, fault: mismatch(schema, answer.body, 'reply') ?? stranger };
}

function typed(text: string, schema: Schema): unknown {
  const { type } = flattened(schema);
  if (type === 'integer' && /^-?\d+$/.test(text)) return Number(text);
  return type === 'boolean' && /^(true|false)$/.test(text) ? text === 'true' : text;
}

function unknownField(given: Schema, value: unknown, path: string): string | undefined {
  const { items, properties, additionalProperties } = flattened(given);
  if (items && Array.isArray(value)) {
    return value.map((item, index) => unknownField(items, item, `${path}/${index}`)).find(Boolean);
  }
  if (!properties || additionalProperties || !isObject(value)) return undefined;
  for (const [name, field] of Object.entries(value)) {
    if (field === undefined) continue;
    const schema = properties[name];
    const fault = schema ? unknownField(schema, field, `${path}/${name}`) : `${path} has no field ${name}`;
    if (fault) return fault;
  }
  return undefined;
}
