import { create } from 'zustand';
import type { ChatUsage } from '../../../shared/usage';
import { useChat } from '../../shell/chat-store';
import { rpc } from '../../shell/rpc';

/** A quick run has many steps a second, and nobody reads figures that fast. */
const GAP_MS = 250;

const useLoaded = create<{ chatId?: string; usage?: ChatUsage }>(() => ({}));

export function useChatUsage<Part>(chatId: string, select: (usage: ChatUsage) => Part): Part | undefined {
  return useLoaded((loaded) => (loaded.chatId === chatId && loaded.usage ? select(loaded.usage) : undefined));
}

let isLoading = false;
let isOutdated = false;

/** One request at a time, so that a late answer cannot undo a newer one. */
async function refresh(): Promise<void> {
  isOutdated = true;
  if (isLoading) return;
  isLoading = true;
  while (isOutdated) {
    isOutdated = false;
    await load();
    if (useChat.getState().chat?.elapsedMs !== undefined) await new Promise((resolve) => setTimeout(resolve, GAP_MS));
  }
  isLoading = false;
}

async function load(): Promise<void> {
  const chatId = useChat.getState().chat?.id;
  if (!chatId) return;
  // Nobody asked for this. Without it the bar is absent, and the next change tries again.
  const loaded = { chatId, usage: await rpc.request('usage/chat', { chatId }).catch(() => undefined) };
  if (JSON.stringify(loaded) !== JSON.stringify(useLoaded.getState())) useLoaded.setState(loaded);
}

void refresh();
useChat.subscribe(({ chat, environment }, before) => {
  if (chat !== before.chat || environment !== before.environment) void refresh();
});
// A subagent's steps change its card, and not the chat's status.
rpc.on('chat/rows', ({ changes }) => changes.some(({ op }) => op !== 'append') && void refresh());
