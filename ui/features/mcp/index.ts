import { lazy } from 'react';
import type { McpCardData } from '../../../shared/mcp';
import type { UiFeature } from '../../shell/slots';

export const mcpFeature: UiFeature = {
  toolCards: {
    mcp: {
      Body: lazy(async () => ({ default: (await import('./call-card')).CallCard })),
      isShown: ({ card }) => Boolean((card?.data as McpCardData | undefined)?.images?.length),
    },
  },
  dialogs: { mcp: lazy(async () => ({ default: (await import('./servers-dialog')).ServersDialog })) },
};
