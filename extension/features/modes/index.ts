import { chatMode, type ChatMode } from '../../../shared/models';
import { readArtifact } from '../../core/artifact';
import type { Chats } from '../../core/chat/chats';
import type { Feature, SlashCommand } from '../../core/feature';
import type { Views } from '../../core/views';

interface Parts {
  chats: Chats;
  views: Views;
  showMarkdown(name: string, text: string): Promise<void>;
}

const PROCEED = 'Proceed with the plan.';

/** Ask, Plan and Agent, the strategies, and the documents that the agent presents. */
export function modesFeature({ chats, views, showMarkdown }: Parts): Feature {
  const switchTo = (name: ChatMode, description: string, argumentHint: string): SlashCommand => ({
    name,
    description,
    argumentHint,
    sendsText: true,
    async run({ chatId, text, attachments = [] }) {
      const chat = await chats.get(chatId);
      await chat.choose({ mode: name });
      if (text.trim()) await chat.enqueue({ text, attachments, steers: false });
    },
  });
  views.onChange(() => views.all().forEach((view) => view.notify('view/visibility', { isVisible: view.isVisible })));

  return {
    tools: async () => [(await import('./present')).presentTool],
    contextSources: [async (query) => (await import('./guidance')).modeContext(await chats.logOf(query.chatId), query)],
    answerChecks: [async (turn) => (await import('./guidance')).askForWalkthrough(turn)],
    handlers: {
      'modes/choose': async ({ chatId, ...parts }) => (await chats.get(chatId)).choose(parts),
      'modes/proceed': async ({ chatId, row, comments }) =>
        (await chats.get(chatId)).proceed(row, comments ? `${PROCEED}\n\n${comments}` : PROCEED),
      'artifacts/read': async ({ chatId, blob }) =>
        readArtifact((await chats.logOf(chatId)).blobs, { markdown: '', blob }),
      'artifacts/open': async ({ chatId, row }) =>
        (await import('./review')).openArtifact(await chats.logOf(chatId), row, showMarkdown),
    },
    slashCommands: [
      switchTo('ask', 'Switch to Ask mode, which only answers', '[question]'),
      switchTo('plan', 'Switch to Plan mode, which proposes a plan', '[task]'),
      switchTo('agent', 'Switch to Agent mode, which makes changes', '[task]'),
      {
        name: 'diff',
        description: 'Review the waiting proposal, or this chat’s changes',
        run: async ({ chatId, view }) => (await import('./review')).openDiffs(await chats.logOf(chatId), view),
      },
    ],
    commands: {
      'outrigger.chooseMode': () => views.active().reveal('view/open-dialog', { name: 'mode' }),
      ...Object.fromEntries(
        chatMode.options.map((mode) => [
          `outrigger.${mode}Mode`,
          () => views.active().reveal('modes/switch', { mode }),
        ]),
      ),
    },
  };
}
