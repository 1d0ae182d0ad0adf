import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const usageFeature: UiFeature = {
  composerStatus: [lazy(async () => ({ default: (await import('./usage-bar')).UsageBar }))],
  messageNote: {
    Line: lazy(async () => ({ default: (await import('./turn-line')).TurnLine })),
    Details: lazy(async () => ({ default: (await import('./turn-line')).TurnDetails })),
  },
  dialogs: { usage: lazy(async () => ({ default: (await import('./usage-dialog')).UsageDialog })) },
};
