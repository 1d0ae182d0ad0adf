import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import type { JsonSchemaType } from '@modelcontextprotocol/sdk/validation';
import { redact } from '../../../core/redact';
import { oneLine } from '../../../core/text';
import { validators } from './session';

/** The call has run by now, so a result that breaks the tool's own schema is kept, with a note. */
export function checkedResult(result: CallToolResult, schema: Tool['outputSchema'], secrets: string[]): CallToolResult {
  if (result.isError) {
    const hide = <Value>(value: Value) =>
      JSON.parse(JSON.stringify(value), (_, each: unknown) =>
        typeof each === 'string' ? redact(each, secrets) : each,
      ) as Value;
    const content = result.content.map((part) => ('data' in part ? part : hide(part)));
    return { ...result, content, structuredContent: result.structuredContent && hide(result.structuredContent) };
  }
  const fault = schema && result.structuredContent && faultIn(result.structuredContent, schema);
  if (!fault) return result;
  const text = `The structured result does not match the tool’s output schema: ${oneLine(fault, 300)}`;
  // Without content, the structured result is what gets shown.
  const shown = result.content.length > 0 ? result.content : [textOf(JSON.stringify(result.structuredContent))];
  return { ...result, content: [...shown, textOf(text)] };
}

const textOf = (text: string) => ({ type: 'text' as const, text });

function faultIn(value: unknown, schema: object): string | undefined {
  try {
    // A server's pattern on a server's text could hold up the whole host.
    if (/"pattern(Properties)?":/.test(JSON.stringify(schema))) return undefined;
    return validators.getValidator(structuredClone(schema) as JsonSchemaType)(value).errorMessage;
  } catch {
    // A schema that cannot be used says nothing about the result.
    return undefined;
  }
}
