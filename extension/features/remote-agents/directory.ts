import type { AgentInfo, AgentListing } from '../../../shared/agents';
import { describeFailure } from '../../core/failure';
import { agentFetch } from './agent-fetch';
import { fetchCard, type Card } from './card';
import { readAgents, type AgentConfig } from './config';
import type { AgentHost } from './ports';

const CARD_MS = 10_000;

/** The configured agents, with what their cards have said so far. Only `refresh` waits for a card. */
export class Directory {
  /** By the card's address. */
  private readonly cards = new Map<string, { card?: Card; problem?: string }>();

  constructor(readonly host: AgentHost) {}

  get agents(): AgentConfig[] {
    return readAgents(this.host.setting()).agents;
  }

  list(): AgentListing {
    const { agents, skipped } = readAgents(this.host.setting());
    return { agents: agents.map((agent) => this.describe(agent)), skipped };
  }

  describe(agent: AgentConfig): AgentInfo {
    const { name, label, origin, agentCardUrl, description } = agent;
    if (!this.cards.has(agentCardUrl)) void this.read(agent);
    const { card, problem } = this.cards.get(agentCardUrl)!;
    return {
      name,
      label,
      origin,
      description: description ?? card?.description ?? '',
      skills: card?.skills ?? [],
      problem,
    };
  }

  async refresh(): Promise<void> {
    await Promise.all(this.agents.map((agent) => this.read(agent)));
  }

  remember({ agentCardUrl }: AgentConfig, known: { card?: Card; problem?: string }): void {
    this.cards.set(agentCardUrl, known);
    this.host.onChanged();
  }

  private async read(agent: AgentConfig): Promise<void> {
    const before = this.cards.get(agent.agentCardUrl) ?? {};
    this.cards.set(agent.agentCardUrl, before);
    try {
      this.remember(agent, {
        card: await fetchCard(agent, agentFetch(this.host, agent), AbortSignal.timeout(CARD_MS)),
      });
    } catch (error) {
      this.remember(agent, { card: before.card, problem: describeFailure(error) });
    }
  }
}
