import type { CommandCardData } from '../../../shared/commands';
import type { ToolContext } from '../../core/tool';
import type { CommandFolder } from './command-folder.node';
import type { CommandHost } from './command-host';
import { chooseConfinement, unconfined, type Confinement, type Wishes } from './confinement.node';
import { commandEnvironment } from './environment';
import { planGitRead } from './git/plan-read.node';
import { parseGitRead } from './git/read-options';
import type { Launch } from './launch';
import { isCovered, ruleFile } from './rules/command-rules';
import { prefixesFor } from './rules/prefixes';
import { findShell, inShell } from './shell.node';

interface CommandPlan extends Confinement, Pick<CommandCardData, 'onlyReads' | 'rulePrefixes'> {
  launch: Launch;
  isAllowedByRule?: boolean;
}

const UNCONFINED = 'Without a sandbox, it can do all that you can on this machine.';

/** How a command would run, and whether it must ask. */
export async function planCommand(
  host: CommandHost,
  { command, ...wishes }: Wishes & { command: string },
  folder: CommandFolder,
  context: ToolContext,
): Promise<CommandPlan> {
  const shell = findShell();
  const asksForMore = wishes.network || wishes.outsideSandbox;
  const read = !asksForMore && !wishes.isServer && parseGitRead(command, shell.syntax);
  const gitRead = read && (await planGitRead(host.edits.workspace, context, folder, read));
  if (gitRead) return { ...unconfined(), launch: gitRead, onlyReads: true };

  const launch = { ...inShell(shell, command), cwd: folder.diskPath, env: commandEnvironment(process.env) };
  const confinement = await chooseConfinement(host, wishes);
  const { sandbox } = confinement;
  if (sandbox === 'network') context.caution('With the network open, it can send what it reads to any server.');
  else if (asksForMore) context.caution(UNCONFINED);
  if (sandbox === 'network' || asksForMore) return { ...confinement, launch };

  const { rules } = await ruleFile(host.storage).read();
  const isAllowedByRule = isCovered(rules, { text: command, folder: folder.uri, sandbox }, shell.syntax);
  if (sandbox === 'off' && !isAllowedByRule) context.caution(UNCONFINED);
  const rulePrefixes = isAllowedByRule ? undefined : prefixesFor(command, shell.syntax);
  return { ...confinement, launch, isAllowedByRule, rulePrefixes };
}
