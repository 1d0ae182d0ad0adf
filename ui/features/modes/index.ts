import { lazy } from 'react';
import type { ToolRow } from '../../../shared/rows';
import { useChat } from '../../shell/chat-store';
import { rpc } from '../../shell/rpc';
import type { UiFeature } from '../../shell/slots';
import { choose } from './choice';
import { announceNews } from './news';

// Either can be needed before the toolbar has loaded.
rpc.on('modes/switch', choose);
useChat.subscribe(announceNews);

const artifact = { speaksToUser: true, isShown: ({ state }: ToolRow) => state === 'completed' };

export const modesFeature: UiFeature = {
  toolCards: {
    plan: { ...artifact, Body: lazy(async () => ({ default: (await import('./cards')).PlanCard })) },
    walkthrough: { ...artifact, Body: lazy(async () => ({ default: (await import('./cards')).WalkthroughCard })) },
  },
  dialogs: { mode: lazy(async () => ({ default: (await import('./mode-picker')).ModePicker })) },
  composerChips: [lazy(async () => ({ default: (await import('./toolbar')).ProceedChip }))],
  composerToolbar: [lazy(async () => ({ default: (await import('./toolbar')).ModeButton }))],
};
