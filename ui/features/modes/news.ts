import { announce } from '../../components/live-region';
import type { ChatState } from '../../shell/chat-store';
import { modes, replyToProceedFrom } from './choice';

/** Tells a screen reader of a new mode, and of a plan that waits. */
export function announceNews(state: ChatState, stateBefore: ChatState): void {
  const [chat, before] = [state.chat, stateBefore.chat];
  if (!chat || chat.id !== before?.id) return;
  const { mode = 'agent' } = chat.selection;
  if (mode !== (before.selection.mode ?? 'agent')) announce(`${modes[mode].name} mode: ${modes[mode].hint}.`);
  if (chat.plan && !chat.plan.isApproved && chat.plan.row !== before.plan?.row) {
    announce('A plan is ready. To reach it, press Shift+Tab in the message box.');
  }
  if (replyToProceedFrom(state) !== undefined && replyToProceedFrom(stateBefore) === undefined) {
    announce('If this reply is the plan, Proceed with this reply comes after the message box.');
  }
}
