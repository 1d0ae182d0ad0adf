import * as z from 'zod';
import { rule, type PermissionState, type Rule, type ToolId } from '../../../shared/contract/permissions';
import { messageOf } from '../../../shared/errors';
import { approvalMode, type ApprovalMode, type RuleAction } from '../../../shared/permissions';
import { covers, isSameTool } from '../../../shared/tool-id';
import type { Permissions, Standing } from '../../core/agent/permission';
import { DecisionFile, type Found } from '../../core/log/decision-file';
import type { Storage } from '../../core/log/storage';
import type { Tool } from '../../core/tool';

/** How long reads go by the last look at the file. A call with an effect always looks again. */
const READS_TRUST_MS = 2000;
const STRICTEST_FIRST: RuleAction[] = ['deny', 'ask', 'allow'];

const schema = z.object({ mode: approvalMode.optional(), rules: z.array(rule) });
type Saved = z.infer<typeof schema>;

interface Surroundings {
  /** From the user's own settings. */
  defaultMode(): ApprovalMode;
  isTrusted(): boolean;
}

/** The mode and the rules of one workspace. */
export class SavedPermissions implements Permissions {
  /** Also for a change by another window, once this one has seen it. */
  onChange?: (found: Found<Saved>) => void;
  private readonly file: DecisionFile<Saved>;
  private last?: { at: number; found: Promise<Found<Saved>> };
  private reported = JSON.stringify({ rules: [] });

  constructor(
    storage: Storage,
    private readonly surroundings: Surroundings,
  ) {
    this.file = new DecisionFile<Saved>(storage, {
      name: 'permissions',
      schema,
      empty: { rules: [] },
      subject: 'permissions',
      advice: 'Send /permissions for details.',
    });
  }

  async standingOf(tool: Tool, chatId: string): Promise<Standing> {
    const { last } = this;
    const isRecent = last && tool.effect === 'read' && performance.now() - last.at < READS_TRUST_MS;
    const found = await (isRecent ? last.found : this.look());
    // What cannot be read may have held a denial, even of a read.
    if (found.problem) return { mode: 'ask', rule: 'ask' };
    const actions = found.rules
      .filter((rule) => covers(rule, idOf(tool)) && (rule.chatId ?? chatId) === chatId)
      .map(({ action }) => action)
      .filter((action) => action !== 'allow' || this.surroundings.isTrusted());
    return { mode: this.modeIn(found), rule: STRICTEST_FIRST.find((action) => actions.includes(action)) };
  }

  async remember(tool: Tool, action: RuleAction, chatId?: string): Promise<void> {
    await this.setRule({ ...idOf(tool), chatId }, action).catch((error: unknown) => {
      throw new Error(`The rule could not be saved, so this call did not run. ${messageOf(error)}`, { cause: error });
    });
  }

  async state(): Promise<Omit<PermissionState, 'hasMachine'>> {
    const found = await this.look();
    const { mode: savedMode, problem } = found;
    return { mode: this.modeIn(found), savedMode, defaultMode: this.surroundings.defaultMode(), problem };
  }

  async rules(): Promise<Rule[]> {
    return (await this.look()).rules;
  }

  async setMode(mode: ApprovalMode | undefined): Promise<void> {
    if (!this.surroundings.isTrusted()) throw new Error('An untrusted workspace is always Ask first.');
    await this.update((saved) => ({ ...saved, mode }));
  }

  /** A tool has one rule for the workspace and one for each chat, so this replaces the rule of the same reach. */
  setRule(target: Omit<Rule, 'action'>, action: RuleAction | undefined): Promise<void> {
    return this.update((saved) => {
      const isReplaced = action ? covers : isSameTool;
      const others = saved.rules.filter((rule) => !isReplaced(rule, target) || rule.chatId !== target.chatId);
      return { ...saved, rules: action ? [...others, { ...target, action }] : others };
    });
  }

  async forgetChat(chatId: string): Promise<void> {
    if (!(await this.rules()).some((rule) => rule.chatId === chatId)) return;
    await this.update((saved) => ({ ...saved, rules: saved.rules.filter((rule) => rule.chatId !== chatId) }));
  }

  /** The new file says Ask first, since the damaged one may have. */
  async reset(): Promise<void> {
    await this.file.replaceDamaged({ mode: 'ask', rules: [] }).finally(() => this.look());
  }

  private modeIn({ mode, problem }: Found<Saved>): ApprovalMode {
    return problem || !this.surroundings.isTrusted() ? 'ask' : (mode ?? this.surroundings.defaultMode());
  }

  private update(change: (before: Saved) => Saved): Promise<void> {
    return this.file.update(change).finally(() => this.look());
  }

  private async look(): Promise<Found<Saved>> {
    const look = (this.last = { at: performance.now(), found: this.file.read() });
    const found = await look.found;
    const description = JSON.stringify(found);
    if (look === this.last && description !== this.reported) {
      this.reported = description;
      this.onChange?.(found);
    }
    return found;
  }
}

export function idOf({ name, source }: Tool): ToolId {
  return { tool: name, source };
}
