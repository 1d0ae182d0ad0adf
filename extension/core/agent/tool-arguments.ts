import * as z from 'zod';
import { messageOf } from '../../../shared/errors';
import { isObject } from '../json';
import { isOutside, type Tool } from '../tool';
import { wireName, wireNameOf } from '../wire-name';

/** Its message tells the model what to correct. The user, who can correct nothing, gets `summary`. */
export class BadArguments extends Error {
  constructor(
    message: string,
    readonly summary: string,
  ) {
    super(message);
  }
}

export function findTool(tools: Tool[], name: string): Tool | undefined {
  const wanted = wireName(name);
  return tools.find((tool) => wireNameOf(tool) === wanted);
}

export function unknownTool(tools: Tool[], name: string): Error {
  const known = tools.map(wireNameOf).join(', ');
  return new Error(`There is no tool named "${name}". ${known ? `Use one of: ${known}.` : 'No tools are available.'}`);
}

export function parseArguments(tool: Tool, text: string): unknown {
  const given = parseObject(text);
  const exact = tool.schema.safeParse(given);
  if (exact.success) return exact.data;
  // Many models send null for an argument that they mean to leave out.
  const checked = tool.schema.safeParse(withoutNulls(given));
  if (checked.success) return checked.data;

  const names = [...new Set(checked.error.issues.flatMap(({ path }) => path.slice(0, 1).map(String)))];
  const others = Object.fromEntries(Object.entries(given).filter(([name]) => !names.includes(name)));
  const without = isOutside(tool) ? undefined : tool.schema.safeParse(withoutNulls(others));
  // Small ones send 0 or "". Only for a read is that guess harmless.
  const areBlank = checked.error.issues.every((issue) => isRefusedBlank(issue, given));
  if (without?.success && areBlank && tool.effect === 'read') return without.data;
  const advice = without?.success ? `Correct or leave out ${names.join(', ')},` : 'Correct them';
  throw new BadArguments(
    `The arguments do not fit the tool.\n${z.prettifyError(checked.error)}\n${advice} and call again.`,
    `Invalid arguments${names.length > 0 ? `: ${names.join(', ')}` : ''}`,
  );
}

/** A schema that words its own refusal has something to tell the model, so that refusal stands. */
function isRefusedBlank({ path, message }: z.core.$ZodIssue, given: Record<string, unknown>): boolean {
  const value = given[String(path[0])];
  return (value === 0 || value === '') && message.startsWith('Too small');
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const given = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(given.map(([key, member]) => [key, withoutNulls(member)]));
}

function parseObject(text: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text.trim() || '{}');
  } catch (error) {
    const summary = 'The arguments are not valid JSON.';
    throw new BadArguments(`${summary}\n${messageOf(error)}\nCall again with one JSON object.`, summary);
  }
  if (!isObject(value)) throw new Error('The arguments must be one JSON object.');
  return value;
}
