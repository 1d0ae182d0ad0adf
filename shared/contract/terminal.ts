import * as z from 'zod';
import { chatId } from './chat';
import { returns } from './method';
import type { PermissionsProblem } from './permissions';

export const commandRule = z.object({
  /** The URI of the one folder that it holds in. */
  folder: z.string(),
  text: z.string().min(1),
  match: z.enum(['exact', 'prefix']),
  /** A rule that was saved for the sandbox holds only there. */
  sandbox: z.enum(['on', 'off']),
});
export type CommandRule = z.infer<typeof commandRule>;

export interface CommandRuleList {
  /** `path` is the folder as tools spell it, or its URI if it has left the workspace. */
  rules: (CommandRule & { path: string })[];
  problem?: PermissionsProblem;
}

const call = z.object({ chatId, row: z.int().min(0) });

export const terminalRequests = {
  /** Puts the user's own command in place of the one that waits. */
  'terminal/edit': returns()(call.extend({ command: z.string() })),
  /** Saves what the waiting card offers. It does not answer the call. */
  'terminal/allow': returns()(call.extend({ match: commandRule.shape.match })),
  /** Proposes a blocked command again, without the sandbox. With `stopsTurn`, it first stops the agent. */
  'terminal/run-outside': returns()(call.extend({ stopsTurn: z.boolean() })),
  'terminal/rules': returns<CommandRuleList>()(z.object({})),
  'terminal/remove-rule': returns()(commandRule),
  /** Sets a damaged file aside, and starts again without rules. */
  'terminal/reset-rules': returns()(z.object({})),
};
