import type { CommandCardData } from '../../../shared/commands';
import type { CommandRule } from '../../../shared/contract/terminal';
import type { ToolRow } from '../../../shared/rows';
import type { Chat } from '../../core/chat/chat';
import { readRow } from '../../core/chat/read-rows';
import { commandFolder } from './command-folder.node';
import type { CommandHost } from './command-host';
import { isSameRule, ruleFile } from './rules/command-rules';

export async function commandIn(chat: Chat, index: number): Promise<CommandCardData & Pick<ToolRow, 'state' | 'tool'>> {
  const row = await readRow(chat.log, index);
  if (row.kind !== 'tool' || row.card?.kind !== 'command') throw new Error('This is not a command.');
  return { ...(row.card.data as CommandCardData), state: row.state, tool: row.tool };
}

export async function editCommand(chat: Chat, row: number, command: string): Promise<void> {
  await commandIn(chat, row);
  await chat.approvals.amend(row, 0, command);
}

/** Saves the rules that the waiting card offers, and no others. */
export async function allowCommand(
  host: CommandHost,
  chat: Chat,
  row: number,
  match: CommandRule['match'],
): Promise<void> {
  const { command, cwd, sandbox, rulePrefixes, state } = await commandIn(chat, row);
  if (state !== 'waiting') throw new Error('This command is no longer waiting for an answer.');
  const texts = rulePrefixes && (match === 'exact' ? [command] : rulePrefixes);
  if (!texts?.length || sandbox === 'network') throw new Error('This command can only be allowed once.');
  const { uri } = await commandFolder(host.edits.workspace, { caution: () => {} }, cwd);
  const added = texts.map((text): CommandRule => ({ folder: uri, text, match, sandbox }));
  await ruleFile(host.storage).update(({ rules }) => ({
    rules: [...rules.filter((rule) => !added.some((each) => isSameRule(rule, each))), ...added],
  }));
}
