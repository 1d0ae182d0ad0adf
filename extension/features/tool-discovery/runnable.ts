import type { RunnableTool } from '../../../shared/contract/discovery';
import { specOf } from '../../core/agent/tool-spec';
import { isObject } from '../../core/json';
import { oneLine } from '../../core/text';
import type { Tool } from '../../core/tool';
import { barrierTo, type ListParts } from './tool-list';

const BLANKS = new Map<unknown, unknown>([
  ['number', 0],
  ['integer', 0],
  ['boolean', false],
  ['array', []],
  ['object', {}],
]);

/** What the picker of `/tool` offers, by name, so that a group's tools are neighbours. */
export async function runnableTools(parts: ListParts, chatId: string): Promise<RunnableTool[]> {
  // Looking again may start another program.
  if (!parts.environment().toolsUnavailable) await parts.outside.refresh();
  const { state } = await parts.chats.logOf(chatId);
  return (await parts.tools())
    .filter((tool) => !barrierTo(tool, parts, state))
    .map((tool) => ({ name: tool.name, description: oneLine(tool.description, 200), blanks: blanksOf(tool) }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

function blanksOf(tool: Tool): string {
  const { properties, required } = specOf(tool).parameters;
  const blanks = (Array.isArray(required) ? required : []).map((name) => {
    const schema = isObject(properties) ? properties[String(name)] : undefined;
    return `${JSON.stringify(String(name))}: ${JSON.stringify(blankOf(schema))}`;
  });
  return `{${blanks.join(', ')}}`;
}

function blankOf(schema: unknown): unknown {
  if (!isObject(schema)) return '';
  return (Array.isArray(schema.enum) ? schema.enum[0] : (schema.minimum ?? BLANKS.get(schema.type))) ?? '';
}
