import type { SlashCommandInfo } from '../../../shared/chats';
import { useChat } from '../../shell/chat-store';
import type { ComposerTrigger } from '../../shell/slots';

export const slashCommandTrigger: ComposerTrigger = {
  character: '/',
  atStartOnly: true,
  suggest(query) {
    const typed = query.toLowerCase();
    // The exact name, then names that begin with the text, then names that hold it.
    const rank = ({ name }: SlashCommandInfo) => (name === typed ? -1 : name.toLowerCase().indexOf(typed));
    return useChat
      .getState()
      .environment.slashCommands.filter(({ name }) => name.toLowerCase().includes(typed))
      .toSorted((one, other) => rank(one) - rank(other))
      .map((command) => ({
        label: spellCommand(command),
        description: command.description,
        insert: `/${command.name} `,
      }));
  },
};

export function spellCommand({ name, argumentHint }: SlashCommandInfo): string {
  return argumentHint ? `/${name} ${argumentHint}` : `/${name}`;
}
