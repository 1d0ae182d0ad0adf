import { lazy } from 'react';
import type { ToolRow } from '../../../shared/rows';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { UiFeature } from '../../shell/slots';

rpc.on('modes/switch', (parts) => void import('./choice').then(({ choose }) => choose(parts), reportProblem));

const isShown = ({ state }: ToolRow) => state === 'completed';

export const modesFeature: UiFeature = {
  toolCards: {
    plan: { isShown, Body: lazy(async () => ({ default: (await import('./cards')).PlanCard })) },
    walkthrough: { isShown, Body: lazy(async () => ({ default: (await import('./cards')).WalkthroughCard })) },
  },
  dialogs: { mode: lazy(async () => ({ default: (await import('./mode-picker')).ModePicker })) },
  composerChips: [lazy(async () => ({ default: (await import('./toolbar')).ProceedChip }))],
  composerToolbar: [lazy(async () => ({ default: (await import('./toolbar')).ModeButton }))],
};
