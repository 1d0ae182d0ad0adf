import type { Reference } from '../../../shared/attachments';
import type { Target } from '../../../shared/contract/attachments';
import { rpc } from '../../shell/rpc';
import type { ComposerTrigger, Suggestion } from '../../shell/slots';
import { attach, shownChat } from './arriving';
import { iconOf, nameOf, placeOf } from './naming';

export interface NamedSource {
  source: Extract<Target, { source: unknown }>['source'];
  label: string;
  icon: string;
}

export const SOURCES: NamedSource[] = [
  { source: 'file', label: 'Active file', icon: 'file' },
  { source: 'selection', label: 'Selected lines', icon: 'selection' },
  { source: 'terminal', label: 'Recent terminal output', icon: 'terminal' },
  { source: 'diagnostics', label: 'Errors and warnings', icon: 'warning' },
  { source: 'git', label: 'Branch and changed files', icon: 'git-branch' },
];

export const mentionTrigger: ComposerTrigger = {
  character: '@',
  atStartOnly: false,
  suggest: (query) =>
    SOURCES.filter(({ source }) => source.startsWith(query.toLowerCase())).map(({ source, label, icon }) => ({
      label: `@${source}`,
      description: label,
      icon,
      insert: `@${source} `,
      onAccept: () => attach([{ source }]),
    })),
  searches: (['files', 'symbols'] as const).map((among) => async (query) => {
    if (query.length > 1000) return [];
    const chatId = await shownChat();
    return (await rpc.request('attachments/search', { chatId, query, among })).matches.map(suggestionFor);
  }),
};

export function suggestionFor(match: Reference): Required<Suggestion> {
  const { uri, path, lines, symbol } = match;
  const label = nameOf(match);
  return {
    label,
    description: label === path ? '' : placeOf(match),
    icon: iconOf(match),
    insert: `@${symbol ?? path} `,
    onAccept: () => attach([{ uri, lines, symbol }]),
  };
}
