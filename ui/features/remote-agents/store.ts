import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { AgentInfo, AgentListing, AgentSkill } from '../../../shared/agents';
import { messageOf } from '../../../shared/errors';
import { announce } from '../../components/live-region';
import { useChat } from '../../shell/chat-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

export const useAgents: UseBoundStore<StoreApi<AgentListing>> = create<AgentListing>(() => ({
  agents: [],
  skipped: [],
}));

/** A failure shows in the picker alone, since most chats never use an agent. */
export async function loadAgents(refresh?: boolean): Promise<void> {
  try {
    useAgents.setState(await rpc.request('agents/list', { refresh }));
  } catch (error) {
    useAgents.setState({ skipped: [messageOf(error)] });
  }
}

/** Without an agent, the chat goes back to its model. */
export function routeTo(agent?: AgentInfo, skill?: AgentSkill): void {
  const chatId = useChat.getState().chat?.id;
  if (!chatId) return;
  rpc
    .request('agents/route', { chatId, name: agent?.name, skillId: skill?.id })
    .then(() => announce(`Messages now go to ${agent?.label ?? 'the model'}.`), reportProblem);
}

export function titleOf({ label }: { label: string }, skill?: { name: string }): string {
  return skill ? `${label}: ${skill.name}` : label;
}
