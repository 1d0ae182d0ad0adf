import { lazy } from 'react';
import type { ToolCardKind } from '../../../shell/slots';

export const actionsCards: Record<string, ToolCardKind> = {
  'github-runs': { Body: lazy(async () => ({ default: (await import('./runs-card')).RunsCard })), coversResult: true },
  'github-run': { Body: lazy(async () => ({ default: (await import('./run-card')).RunCard })), isShown: () => true },
  'github-log': { Body: lazy(async () => ({ default: (await import('./log-card')).LogCard })), coversResult: true },
};
