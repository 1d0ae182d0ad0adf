import type { Prompt } from '@modelcontextprotocol/sdk/types.js';
import type { Feature, SlashCommand } from '../../../core/feature';
import { oneLine } from '../../../core/text';
import type { ReadyServer } from './port';
import { listResources } from './resources';

const MOST_PROMPTS = 200;

/** What the user takes from MCP servers: resources through `@`, and prompts through `/`. */
export function mcpContextFeature(ready: () => ReadyServer[]): Feature {
  function commandFor(server: ReadyServer, prompt: Prompt, name: string): SlashCommand {
    const hints = (prompt.arguments ?? []).map((each) => (each.required ? each.name.toUpperCase() : `[${each.name}]`));
    return {
      name,
      description: oneLine(prompt.description ?? prompt.title ?? `A prompt of ${server.name}`, 160),
      argumentHint: oneLine(hints.join(' '), 80) || undefined,
      // Into the message box, since it is sent as the user's own words only once they have seen it.
      async run({ chatId, text, view }) {
        view.notify('view/draft', {
          chatId,
          text: await (await import('./fetching')).readPrompt(server, prompt, text),
        });
      },
    };
  }

  return {
    liveSlashCommands() {
      const commands = new Map<string, SlashCommand>();
      for (const server of ready()) {
        for (const prompt of server.prompts.slice(0, MOST_PROMPTS)) {
          const plain = [server.name, prompt.name].map(asWord).join(':');
          let name = plain;
          for (let count = 2; commands.has(name); count++) name = `${plain}-${count}`;
          commands.set(name, commandFor(server, prompt, name));
        }
      }
      return [...commands.values()];
    },
    facts: {
      resources: {
        list: () => listResources(ready()),
        async read(uri) {
          const found = listResources(ready()).find((each) => each.uri === uri);
          if (!found) throw new Error('Its server no longer lists it.');
          return (await import('./fetching')).readResource(found.server, found.resource.uri);
        },
      },
    },
  };
}

function asWord(name: string): string {
  return oneLine(name, 60)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_-]+/gu, '-');
}
