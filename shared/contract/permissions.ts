import * as z from 'zod';
import { approvalMode, ruleAction, type ApprovalMode, type RuleAction } from '../permissions';
import { chatId } from './chat';
import { returns } from './method';

/** What a rule is bound to. A built-in tool has no source. */
const toolId = z.object({ tool: z.string().min(1), source: z.string().optional() });
export type ToolId = z.infer<typeof toolId>;

/** Without `chatId`, for the whole workspace. */
export const rule = toolId.extend({ action: ruleAction, chatId: chatId.optional() });
export type Rule = z.infer<typeof rule>;

/** Why the saved decisions do not count. Every call then asks. */
export interface PermissionsProblem {
  kind: 'damaged' | 'newer' | 'unreadable';
  message: string;
}

export interface PermissionState {
  /** The one in force. */
  mode: ApprovalMode;
  /** The workspace's own choice, which overrides `defaultMode`. */
  savedMode?: ApprovalMode;
  defaultMode: ApprovalMode;
  /** Whether this host can reach files outside the workspace. */
  hasMachine: boolean;
  problem?: PermissionsProblem;
}

export interface RuleList {
  tools: (ToolId & { isRead: boolean })[];
  rules: (Rule & { chatTitle?: string })[];
}

const scopeChoice = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('workspace') }),
  /** Without `uri`, the user picks one. */
  z.object({ kind: z.literal('file'), uri: z.string().optional() }),
  /** The UI has asked the user. */
  z.object({ kind: z.literal('machine') }),
]);
export type ScopeChoice = z.infer<typeof scopeChoice>;

export const permissionRequests = {
  'permissions/state': returns<PermissionState>()(z.object({})),
  /** Without `mode`, the workspace follows the user's default again. */
  'permissions/set-mode': returns()(z.object({ mode: approvalMode.optional() })),
  'permissions/rules': returns<RuleList>()(z.object({})),
  /** Without `action`, revokes the rule. */
  'permissions/set-rule': returns()(rule.partial({ action: true })),
  /** Sets a damaged file aside, and starts again without rules. */
  'permissions/reset': returns()(z.object({})),
  /** What an approval card needs in order to offer answers that last. */
  'permissions/standing': returns<{ rule?: RuleAction; problem?: PermissionsProblem }>()(
    z.object({ chatId, tool: z.string() }),
  ),
  /** Returns the id of a new chat when the scope went to one. */
  'permissions/set-scope': returns<string | undefined>()(z.object({ chatId, scope: scopeChoice })),
  /** Opens all that is known of a call in an editor. It decides nothing. */
  'permissions/review': returns()(z.object({ chatId, row: z.int().min(0) })),
};

export interface PermissionNotifications {
  /** The mode or the rules changed. */
  'permissions/changed': Record<string, never>;
}
