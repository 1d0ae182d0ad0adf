import { lazy } from 'react';
import type { AgentCardData } from '../../../shared/agents';
import type { ToolRow } from '../../../shared/rows';
import type { UiFeature } from '../../shell/slots';
import { agentTrigger } from './trigger';

const Body = lazy(async () => ({ default: (await import('./agent-card')).AgentCard }));

function listsFiles({ card }: ToolRow): boolean {
  const { returned, withheld } = card!.data as AgentCardData;
  return returned !== undefined || withheld.length > 0;
}

export const agentsFeature: UiFeature = {
  composerTriggers: [agentTrigger],
  composerChips: [lazy(async () => ({ default: (await import('./route-chip')).RouteChip }))],
  composerStatus: [lazy(async () => ({ default: (await import('./prompt-suggestions')).PromptSuggestions }))],
  dialogs: { agents: lazy(async () => ({ default: (await import('./agent-picker')).AgentPicker })) },
  toolCards: {
    'remote-agent': { Body, isShown: (row) => row.state === 'running' || listsFiles(row) },
    'routed-agent': { Body, isShown: listsFiles, speaksToUser: true },
  },
};
