import type { Route, Thread } from '../../../shared/agents';
import type { Chat } from '../../core/chat/chat';
import type { AgentConfig } from './config';

export function threadOf(chat: Chat, { agentCardUrl }: AgentConfig): Thread {
  return chat.log.state.selection.agents?.threads?.[agentCardUrl] ?? {};
}

/** Resolves once it is stored. */
export async function changeThread(chat: Chat, agent: AgentConfig, change: Thread): Promise<void> {
  const { agents } = chat.log.state.selection;
  const threads = { ...agents?.threads, [agent.agentCardUrl]: { ...threadOf(chat, agent), ...change } };
  await chat.choose({ agents: { ...agents, threads } });
  await chat.log.flush();
}

export function setRoute(chat: Chat, route: Route | undefined): Promise<void> {
  return chat.choose({ agents: { ...chat.log.state.selection.agents, route } });
}
