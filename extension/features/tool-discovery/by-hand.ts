import { messageOf } from '../../../shared/errors';
import { isObject } from '../../core/json';
import { oneLine } from '../../core/text';
import type { PreparedCall, Tool } from '../../core/tool';
import { switchedOffBy } from '../../core/tool-switches';
import type { View } from '../../core/views';
import { wireName } from '../../core/wire-name';
import { barrierTo, type ListParts } from './tool-list';

const EXAMPLE = '/tool read_file {"path": "README.md"}';
const MOST_NAMED = 5;
const HEADING_CHARACTERS = 300;

/** `/tool NAME JSON`. The model gets the result with the next message. */
export async function runByHand(parts: ListParts, chatId: string, text: string): Promise<void> {
  const start = text.search(/[{[]|$/);
  const name = text.slice(0, start).trim();
  if (!name) throw new Error(`Add a tool and its arguments, as in ${EXAMPLE}.`);
  const input = argumentsIn(text.slice(start));
  const chat = await parts.chats.get(chatId);
  const tool = await toolNamed(parts, name);
  const barrier = barrierTo(tool, parts, chat.log.state);
  if (barrier) throw new Error(`${tool.name} is not available. ${barrier}.`);
  // The model sees no call, so the result says what ran.
  const heading = `${tool.name} ${oneLine(JSON.stringify(input), HEADING_CHARACTERS)}`;
  const showing = (call: PreparedCall): PreparedCall => ({
    ...call,
    amend: call.amend && (async (...edit) => showing(await call.amend!(...edit))),
    async run(...given) {
      const output = await call.run(...given);
      return { ...output, content: `${heading}\n${output.content}`, showsResult: true };
    },
  });
  await chat.callByHand({ ...tool, prepare: async (...given) => showing(await tool.prepare(...given)) }, input);
}

/** `/tools off NAME`. */
export async function switchOff({ tools, switches }: ListParts, text: string, view: View): Promise<void> {
  const entry = text.trim();
  if (!entry) throw new Error('Add a tool’s name or a prefix, as in /tools off mcp/github/.');
  if (!(await tools()).some(({ name }) => switchedOffBy([entry], name))) throw unknownTool(entry);
  await switches.disable(entry);
  view.notify('view/announce', { text: `Switched off ${entry}.` });
}

function argumentsIn(json: string): object {
  let input: unknown;
  try {
    input = JSON.parse(json || '{}');
  } catch (error) {
    throw new Error(`The arguments are not valid JSON. ${messageOf(error)}`, { cause: error });
  }
  if (!isObject(input)) throw new Error(`The arguments must be one JSON object, as in ${EXAMPLE}.`);
  return input;
}

async function toolNamed(parts: ListParts, typed: string): Promise<Tool> {
  let matches = matchesIn(await parts.tools(), typed);
  if (matches.length === 0 && !parts.environment().toolsUnavailable) {
    await parts.outside.refresh();
    matches = matchesIn(await parts.tools(), typed);
  }
  if (matches.length === 1) return matches[0]!;
  if (matches.length > 1) {
    const names = matches.slice(0, MOST_NAMED).map(({ name }) => name);
    throw new Error(`${matches.length} tools end with "${typed}". Give more of the name: ${names.join(', ')}.`);
  }
  const [hidden] = matchesIn(await parts.outside.hidden(), typed);
  if (hidden) throw new Error(`${hidden.name} is not available. ${hidden.reason}`);
  if (/\s/.test(typed)) throw new Error(`The arguments must be one JSON object, as in ${EXAMPLE}.`);
  throw unknownTool(typed);
}

function matchesIn<Named extends { name: string }>(tools: Named[], typed: string): Named[] {
  const exact = tools.filter(({ name }) => name === typed || wireName(name) === typed);
  return exact.length > 0 ? exact : tools.filter(({ name }) => name.endsWith(`/${typed}`));
}

function unknownTool(typed: string): Error {
  return new Error(
    `No tool is named "${oneLine(typed, 200)}". Send /tools all to list them, or /mcp if its server may still be connecting.`,
  );
}
