import { lazy } from 'react';
import type { McpCardData } from '../../../shared/mcp';
import type { UiFeature } from '../../shell/slots';

export const mcpFeature: UiFeature = {
  toolCards: {
    mcp: {
      Body: lazy(async () => ({ default: (await import('./call-card')).CallCard })),
      isShown({ card }) {
        const { images = [], progress } = card!.data as McpCardData;
        return images.length > 0 || progress !== undefined;
      },
    },
  },
  dialogs: { mcp: lazy(async () => ({ default: (await import('./servers-dialog')).ServersDialog })) },
};
