import { announce } from '../../components/live-region';
import type { ChatState } from '../../shell/chat-store';
import { modes } from './choice';

/** Tells a screen reader of a new mode, and of a plan that waits. */
export function announceNews({ chat }: ChatState, { chat: before }: ChatState): void {
  if (!chat || chat.id !== before?.id) return;
  const { mode = 'agent' } = chat.selection;
  if (mode !== (before.selection.mode ?? 'agent')) announce(`${modes[mode].name} mode: ${modes[mode].hint}.`);
  if (chat.plan && !chat.plan.isApproved && chat.plan.row !== before.plan?.row) {
    announce('A plan is ready. To reach it, press Shift+Tab in the message box.');
  }
}
