import type { CommandRule, CommandRuleList } from '../../../../shared/contract/terminal';
import { locate } from '../../../core/workspace/paths';
import type { CommandHost } from '../command-host';
import { isSameRule, ruleFile } from './command-rules';

export async function listRules({ storage, edits }: CommandHost): Promise<CommandRuleList> {
  const { rules, problem } = await ruleFile(storage).read();
  const pathOf = (uri: string) => locate(edits.workspace, uri)?.path ?? uri;
  return { rules: rules.map((rule) => ({ ...rule, path: pathOf(rule.folder) })), problem };
}

export function removeRule({ storage }: CommandHost, unwanted: CommandRule): Promise<void> {
  return ruleFile(storage).update(({ rules }) => ({ rules: rules.filter((rule) => !isSameRule(rule, unwanted)) }));
}

export function resetRules({ storage }: CommandHost): Promise<void> {
  return ruleFile(storage).replaceDamaged({ rules: [] });
}
