import type { SlashCommandInfo } from '../../shared/chats';
import type { Handlers } from '../../shared/contract';
import type { AnswerCheck } from './agent/turn';
import type { ContextSource } from './context-source';
import type { Feature, SlashCommand } from './feature';
import type { MachineFacts } from './machine-facts';
import type { Tool } from './tool';
import type { View } from './views';

/** What all the features add, together and in the order in which they were listed. */
export class Features {
  readonly answerChecks: AnswerCheck[] = [];
  readonly contextSources: ContextSource[] = [];
  readonly facts: MachineFacts = {};
  readonly handlers: Handlers<View> = {};
  lifecycle: Feature['lifecycle'];
  quotes: Feature['quotes'];
  private readonly slashCommands = new Map<string, SlashCommand>();
  private readonly toolLists: NonNullable<Feature['tools']>[] = [];
  private loadedTools?: Promise<Tool[]>;

  add(feature: Feature): void {
    const { tools = [], answerChecks = [], contextSources = [], handlers, facts, slashCommands = [] } = feature;
    this.lifecycle ??= feature.lifecycle;
    this.quotes ??= feature.quotes;
    this.toolLists.push(tools);
    this.loadedTools = undefined;
    this.answerChecks.push(...answerChecks);
    this.contextSources.push(...contextSources);
    Object.assign(this.facts, facts);
    Object.assign(this.handlers, handlers);
    for (const command of slashCommands) this.slashCommands.set(command.name, command);
  }

  tools(): Promise<Tool[]> {
    const load = async () =>
      (await Promise.all(this.toolLists.map((list) => (Array.isArray(list) ? list : list())))).flat();
    return (this.loadedTools ??= load());
  }

  listSlashCommands(): SlashCommandInfo[] {
    return [...this.slashCommands.values()].map(({ name, description, argumentHint, sendsText }) => ({
      name,
      description,
      argumentHint,
      sendsText,
    }));
  }

  async runSlashCommand(name: string, call: Parameters<SlashCommand['run']>[0]): Promise<void> {
    const [typed = '', word] = /^\s*(\S+)\s*/.exec(call.text) ?? [];
    const longer = `${name} ${word?.toLowerCase()}`;
    if (word && this.slashCommands.has(longer))
      return this.runSlashCommand(longer, { ...call, text: call.text.slice(typed.length) });
    const command = this.slashCommands.get(name);
    if (!command) throw new Error(`There is no command /${name}. Send /help to list them.`);
    if (call.text.trim() && !command.argumentHint) throw new Error(`/${name} takes nothing after it.`);
    await command.run(call);
  }
}
