import { awaitsPlan } from '../../../shared/chats';
import type { ChatMode, Selection, Strategy } from '../../../shared/models';
import { useChat, type ChatState } from '../../shell/chat-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

export const modes: Record<ChatMode, { name: string; hint: string; icon: string; next: ChatMode }> = {
  ask: { name: 'Ask', hint: 'only answers', icon: 'comment-discussion', next: 'plan' },
  plan: { name: 'Plan', hint: 'only proposes a plan', icon: 'checklist', next: 'agent' },
  agent: { name: 'Agent', hint: 'makes changes', icon: 'agent', next: 'ask' },
};

export const strategies: Record<Strategy, { name: string; hint: string }> = {
  fast: { name: 'Fast', hint: 'starts at once' },
  planning: { name: 'Planning', hint: 'waits for Proceed' },
};

/** What the chat on screen runs with. */
export function useChoice(): { mode: ChatMode; strategy: Strategy } {
  const mode = useChat(({ chat }) => chat?.selection.mode ?? 'agent');
  const strategy = useChat(({ chat, environment }) => chat?.selection.strategy ?? environment.strategy ?? 'fast');
  return { mode, strategy };
}

/** A command can come before the host has said which chat is shown, and then waits for that. */
export function choose(parts: Pick<Selection, 'mode' | 'strategy'>): void {
  const { chat } = useChat.getState();
  if (chat) return void rpc.request('modes/choose', { chatId: chat.id, ...parts }).catch(reportProblem);
  const stop = useChat.subscribe(() => {
    stop();
    choose(parts);
  });
}

let switching: Promise<void> = Promise.resolve();

/** Each waits for the one before, so that two quick presses go two modes on, also on a slow remote. */
export function chooseNextMode(): void {
  switching = switching.then(async () => {
    const { chat } = useChat.getState();
    if (!chat) return;
    const mode = modes[chat.selection.mode ?? 'agent'].next;
    await rpc.request('modes/choose', { chatId: chat.id, mode }).catch(reportProblem);
  });
}

export function replyToProceedFrom({ chat, outgoing, environment }: ChatState): number | undefined {
  if (chat?.activity.kind !== 'idle' || outgoing || environment.toolsUnavailable) return undefined;
  return awaitsPlan(chat.selection, chat.plan) ? chat.planReply : undefined;
}
