import type { Feature } from '../../core/feature';
import type { ListParts } from './tool-list';

/** How the model finds the specialised tools, and how the user sees them all. */
export function discoveryFeature(parts: ListParts): Feature {
  return {
    tools: async () => (await import('./tools')).discoveryTools,
    handlers: { 'tools/runnable': async ({ chatId }) => (await import('./runnable')).runnableTools(parts, chatId) },
    slashCommands: [
      {
        name: 'tools',
        description: 'List the agent’s tools. With “all”, also those that it cannot use here',
        argumentHint: '[all] [query]',
        run: async ({ chatId, text }) => (await import('./tool-list')).showTools(parts, chatId, text),
      },
      {
        name: 'tools off',
        description: 'Switch off a tool, or all that start with a prefix',
        argumentHint: '<name>',
        run: async ({ text, view }) => (await import('./by-hand')).switchOff(parts, text, view),
      },
      {
        name: 'tool',
        description: 'Run a tool by hand',
        argumentHint: '[name] [JSON]',
        run: async ({ chatId, text, view }) =>
          text.trim()
            ? (await import('./by-hand')).runByHand(parts, chatId, text)
            : view.notify('view/open-dialog', { name: 'run-tool' }),
      },
    ],
  };
}
