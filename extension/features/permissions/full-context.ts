import { readRow, readToolDetails } from '../../core/chat/read-rows';
import { parseJson } from '../../core/json';
import type { ChatLog } from '../../core/log/chat-log';
import { head } from '../../core/text';
import type { Tool } from '../../core/tool';

export const MAX_ARGUMENT_CHARACTERS: number = 1_000_000;

/** What could hide or reorder text. JSON itself escapes only the ASCII controls. */
const UNSEEN = /(?![\n ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

/** All that is known of a call, as JSON with comments. Nothing that a model wrote goes into a comment. */
export async function describeCall(
  log: ChatLog,
  index: number,
  toolNamed: (name: string) => Promise<Tool | undefined>,
): Promise<string> {
  const row = await readRow(log, index);
  if (row.kind !== 'tool') throw new Error('This message is not a tool call.');
  const written = (await readToolDetails(log, index)).arguments;
  const tool = await toolNamed(row.tool);
  const kept = head(written, MAX_ARGUMENT_CHARACTERS);
  const omitted = written.length - kept.length;
  const call = {
    action: row.title,
    tool: row.tool,
    source: tool && (tool.source ?? 'built-in'),
    effect: tool?.effect,
    madeBy: row.byUser ? 'you' : row.automatic ? 'Outrigger' : 'the model',
    caution: row.caution,
    arguments: omitted > 0 ? kept : (parseJson(kept) ?? kept),
  };
  return [
    '// Reading this decides nothing. Allow or deny the call in the chat.',
    ...(omitted > 0 ? [`// The arguments are too long to show: their last ${omitted} characters are left out.`] : []),
    JSON.stringify(call, undefined, 2).replace(UNSEEN, escaped),
    '',
  ].join('\n');
}

function escaped(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
