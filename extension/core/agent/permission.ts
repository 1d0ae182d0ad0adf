import type { ApprovalMode, RuleAction, Scope } from '../../../shared/permissions';
import type { PreparedCall, Tool } from '../tool';

/** What the user has decided in advance about one tool. */
export interface Standing {
  mode: ApprovalMode;
  rule?: RuleAction;
}

/** The user's saved decisions. Nothing in a repository can change them. */
export interface Permissions {
  standingOf(tool: Tool, chatId: string): Promise<Standing>;
  /** Without `chatId`, for the whole workspace. */
  remember(tool: Tool, action: RuleAction, chatId?: string): Promise<void>;
}

/** Whether a call that is not denied asks. `mustAsk` outranks every rule, and a rule outranks the mode. */
export function verdictOn(
  { effect, isAllowedByRule, asksInAuto }: Pick<Tool, 'effect'> & Pick<PreparedCall, 'isAllowedByRule' | 'asksInAuto'>,
  { mode, rule }: Standing,
  mustAsk: boolean,
): { asks: boolean; allowedBy?: 'auto' | 'rule' } {
  if (mustAsk || rule === 'ask') return { asks: true };
  if (effect === 'read') return { asks: false };
  if (rule === 'allow' || isAllowedByRule) return { asks: false, allowedBy: 'rule' };
  return mode === 'auto' && !asksInAuto ? { asks: false, allowedBy: 'auto' } : { asks: true };
}

export function isInScope({ needs }: Tool, scope: Scope | undefined): boolean {
  return needs === 'file' || scope?.kind === 'machine' || (needs === undefined && scope === undefined);
}
