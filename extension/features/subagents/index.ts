import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';

/** Of all context, a subagent gets only that of the `briefing` features. The rest is about the parent's chat. */
export function subagentsFeature(chats: Chats, briefing: Feature[]): Feature {
  const contextSources = briefing.flatMap((feature) => feature.contextSources ?? []);
  return {
    tools: async () => [(await import('./delegate')).delegateTool(contextSources)],
    handlers: {
      'subagents/lines': async ({ chatId, transcript }) =>
        (await import('./transcript')).readLines((await chats.logOf(chatId)).blobs, transcript),
    },
  };
}
