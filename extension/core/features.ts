import type { SlashCommandInfo } from '../../shared/chats';
import type { Handlers } from '../../shared/contract';
import type { AnswerCheck } from './agent/turn';
import type { ContextSource } from './context-source';
import type { Feature, SlashCommand } from './feature';
import type { MachineFacts } from './machine-facts';
import { OutsideToolLists } from './outside-tools';
import type { Tool } from './tool';
import type { View } from './views';

/** What all the features add, together and in the order in which they were listed. */
export class Features {
  readonly answerChecks: AnswerCheck[] = [];
  readonly contextSources: ContextSource[] = [];
  readonly facts: MachineFacts = {};
  readonly handlers: Handlers<View> = {};
  readonly outside: OutsideToolLists = new OutsideToolLists(() => this.builtInTools());
  lifecycle: Feature['lifecycle'];
  quotes: Feature['quotes'];
  answerRouted: Feature['answerRouted'];
  private readonly slashCommands = new Map<string, SlashCommand>();
  private readonly liveCommands: (() => SlashCommand[])[] = [];
  private readonly toolLists: NonNullable<Feature['tools']>[] = [];
  private loadedTools?: Promise<Tool[]>;

  add(feature: Feature): void {
    const { tools = [], answerChecks = [], contextSources = [], handlers, facts, slashCommands = [] } = feature;
    this.lifecycle ??= feature.lifecycle;
    this.quotes ??= feature.quotes;
    this.answerRouted ??= feature.answerRouted;
    this.toolLists.push(tools);
    this.loadedTools = undefined;
    if (feature.outsideTools) this.outside.add(feature.outsideTools);
    if (feature.liveSlashCommands) this.liveCommands.push(() => feature.liveSlashCommands!());
    this.answerChecks.push(...answerChecks);
    this.contextSources.push(...contextSources);
    Object.assign(this.facts, facts);
    Object.assign(this.handlers, handlers);
    for (const command of slashCommands) this.slashCommands.set(command.name, command);
  }

  /** The built-in tools, then those from outside that are there now. */
  async tools(): Promise<Tool[]> {
    return (await Promise.all([this.builtInTools(), this.outside.list()])).flat();
  }

  private builtInTools(): Promise<Tool[]> {
    const load = async () =>
      (await Promise.all(this.toolLists.map((list) => (Array.isArray(list) ? list : list())))).flat();
    return (this.loadedTools ??= load());
  }

  private commandsNow(): Map<string, SlashCommand> {
    const commands = new Map(this.slashCommands);
    for (const live of this.liveCommands.flatMap((list) => list())) {
      if (!commands.has(live.name)) commands.set(live.name, live);
    }
    return commands;
  }

  listSlashCommands(): SlashCommandInfo[] {
    return [...this.commandsNow().values()].map(({ name, description, argumentHint, sendsText }) => ({
      name,
      description,
      argumentHint,
      sendsText,
    }));
  }

  async runSlashCommand(name: string, call: Parameters<SlashCommand['run']>[0]): Promise<void> {
    const [typed = '', word] = /^\s*(\S+)\s*/.exec(call.text) ?? [];
    const longer = `${name} ${word?.toLowerCase()}`;
    const commands = this.commandsNow();
    if (word && commands.has(longer))
      return this.runSlashCommand(longer, { ...call, text: call.text.slice(typed.length) });
    const command = commands.get(name);
    if (!command) throw new Error(`There is no command /${name}. Send /help to list them.`);
    if (call.text.trim() && !command.argumentHint) throw new Error(`/${name} takes nothing after it.`);
    await command.run(call);
  }
}
