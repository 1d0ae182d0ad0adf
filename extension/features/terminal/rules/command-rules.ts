import * as z from 'zod';
import { commandRule, type CommandRule } from '../../../../shared/contract/terminal';
import { DecisionFile } from '../../../core/log/decision-file';
import type { Storage } from '../../../core/log/storage';
import { changesTheJob, reachesFar } from './further-words';
import { partsOf, splitCommand, type Part, type Syntax } from './split-command';

const schema = z.object({ rules: z.array(commandRule) });
type Saved = z.infer<typeof schema>;

export function ruleFile(storage: Storage): DecisionFile<Saved> {
  return new DecisionFile<Saved>(storage, {
    name: 'commands',
    schema,
    empty: { rules: [] },
    subject: 'command rules',
    advice: 'See Outrigger: Manage Allowed Commands.',
  });
}

export function isSameRule(a: CommandRule, b: CommandRule): boolean {
  return a.folder === b.folder && a.text === b.text && a.match === b.match && a.sandbox === b.sandbox;
}

/** Whether the user has allowed this very string, or else every part of it. */
export function isCovered(
  rules: CommandRule[],
  { text, folder, sandbox }: Omit<CommandRule, 'match'>,
  syntax: Syntax,
): boolean {
  const inForce = rules.filter((rule) => rule.folder === folder && (sandbox === 'on' || rule.sandbox === 'off'));
  if (inForce.some((rule) => rule.match === 'exact' && rule.text === text)) return true;
  const allows = (rule: CommandRule, { words, isPiped }: Part) => {
    const [allowed, ...others] = splitCommand(rule.text, syntax) ?? [];
    if (!allowed || others.length > 0 || allowed.some((word, position) => word !== words[position])) return false;
    const further = words.slice(allowed.length);
    // It was allowed with its input closed. Fed by a pipe, a bare `node` would run anything.
    if (rule.match === 'exact') return further.length === 0 && !isPiped;
    if (sandbox === 'off' && further.some((word) => reachesFar(word, folder, syntax))) return false;
    return !changesTheJob(allowed, further);
  };
  return partsOf(text, syntax)?.every((part) => inForce.some((rule) => allows(rule, part))) ?? false;
}
