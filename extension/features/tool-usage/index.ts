import type { Feature } from '../../core/feature';
import type { ToolUsageParts } from './parts';
import type { Tips } from './tips';

export function toolUsageFeature(parts: ToolUsageParts): Feature {
  const dialog = { name: 'tool-usage' };
  let tips: Promise<Tips> | undefined;
  const loadTips = () => (tips ??= import('./tips').then(({ Tips }) => new Tips(parts)));
  return {
    handlers: {
      'tool-usage/analyze': async ({ chatIds }) => (await import('./analyze')).analyze(parts, chatIds),
      'tool-usage/inspect': ({ evidence }) => parts.showText('Tool usage', evidence),
      'tool-usage/tip': async ({ chatId }) => (parts.wantsTips() ? (await loadTips()).forLastTurn(chatId) : undefined),
      'tool-usage/dismiss': async ({ chatId, topics }) => (await loadTips()).dismiss(chatId, topics),
    },
    slashCommands: [
      {
        name: 'insights',
        description: 'Analyze tool usage',
        run: ({ view }) => view.notify('view/open-dialog', dialog),
      },
    ],
    commands: { 'outrigger.analyzeToolUsage': () => parts.views.active().reveal('view/open-dialog', dialog) },
  };
}
