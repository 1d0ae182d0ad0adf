import type { GateContext } from '../../core/agent/turn';
import type { Tool } from '../../core/tool';
import { agentTool } from './agent-tool';
import { Directory } from './directory';
import { setRoute } from './threads';

/** All that the rest of the product asks of remote agents. */
export class Agents extends Directory {
  private known = new Map<string, Tool>();

  tools(): Tool[] {
    const entries = this.agents.map((agent) => {
      const tool: Tool = agentTool(this, agent);
      const key = JSON.stringify([agent, tool.description]);
      return [key, this.known.get(key) ?? tool] as const;
    });
    this.known = new Map(entries);
    return [...this.known.values()];
  }

  /** Without a name, the chat goes back to its model. */
  async route(chatId: string, name?: string, skillId?: string): Promise<void> {
    const chat = await this.host.chats.get(chatId);
    if (name === undefined) return setRoute(chat, undefined);
    const agent = this.list().agents.find((each) => each.name === name);
    if (!agent) throw new Error(`There is no remote agent named ${name}.`);
    const skill = agent.skills.find(({ id }) => id === skillId);
    if (skillId !== undefined && !skill) throw new Error(`${agent.label} no longer has this skill.`);
    await setRoute(chat, { name, label: agent.label, skill: skill && { id: skill.id, name: skill.name } });
  }

  async answer(gate: GateContext): Promise<string> {
    return (await import('./routed-turn')).answerRouted(this, gate);
  }
}
