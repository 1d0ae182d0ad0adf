import type { Notice, Remedy } from '../../../shared/notices';
import { openDialog } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';

export interface Action {
  label: string;
  run(chatId: string, notice: Notice): Promise<void>;
}

const resume = (chatId: string) => rpc.request('chat/resume', { chatId });

const actions: Record<Remedy, Action> = {
  retry: { label: 'Retry', run: resume },
  continue: { label: 'Continue', run: resume },
  connect: {
    label: 'Set key',
    async run(chatId) {
      if (await rpc.request('models/connect', { chatId })) await resume(chatId);
    },
  },
  'choose-model': { label: 'Choose model', run: async () => openDialog('models') },
  'open-settings': { label: 'Open settings', run: () => rpc.request('view/open-settings', {}) },
  compact: { label: 'Compact', run: (chatId) => rpc.request('chat/command', { chatId, name: 'compact', text: '' }) },
  'switch-off-tool': {
    label: 'Switch off this tool',
    async run(chatId, { tool = '' }) {
      await rpc.request('chat/command', { chatId, name: 'tools', text: `off ${tool}` });
      await resume(chatId);
    },
  },
  'new-chat': { label: 'New chat', run: () => rpc.request('chats/new', {}) },
};

/** The action that mends the problem, first. After any error the user can also try again. */
export function actionsFor({ level, remedy }: Notice): Action[] {
  if (!remedy) return [];
  // Continue already carries on, as Retry would.
  return level === 'error' && actions[remedy].run !== resume ? [actions[remedy], actions.retry] : [actions[remedy]];
}
