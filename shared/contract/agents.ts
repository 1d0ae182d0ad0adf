export const agentRequests = {};

export interface AgentNotifications {
  'agents/changed': Record<string, never>;
}
