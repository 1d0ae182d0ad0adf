import type { Match } from '../../../shared/attachments';
import type { Found, Searchable, Target } from '../../../shared/contract/attachments';
import { rpc } from '../../shell/rpc';
import type { ComposerTrigger, Suggestion } from '../../shell/slots';
import { attach, shownChat } from './arriving';
import { iconOf, nameOf, placeOf, symbolOf } from './naming';

export interface NamedSource {
  source: Extract<Target, { source: unknown }>['source'] | 'tabs';
  label: string;
  icon: string;
}

export const SOURCES: NamedSource[] = [
  { source: 'file', label: 'Active file', icon: 'file' },
  { source: 'selection', label: 'Selected lines', icon: 'selection' },
  { source: 'terminal', label: 'Recent terminal output', icon: 'terminal' },
  { source: 'tabs', label: 'Open files', icon: 'files' },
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
  searches: (['files', 'symbols', 'resources'] as const).map(
    (among) =>
      async function* (query) {
        for await (const { matches } of search(query, among)) yield matches.map(suggestionFor);
      },
  ),
  onWord: (word) => attach([sourceNamed(word) ?? { path: word, isOptional: true }]),
};

export function sourceNamed(name: string): Pick<NamedSource, 'source'> | undefined {
  const known = SOURCES.find(({ source }) => source === name.toLowerCase());
  return known && { source: known.source };
}

/** Answers again for as long as the workspace is still being listed. */
export async function* search(query: string, among: Searchable): AsyncGenerator<Found> {
  const params = { chatId: await shownChat(), query: query.slice(0, 1000), among };
  for (let found: Found | undefined; !found || found.isGrowing;) {
    found = await rpc.request('attachments/search', params);
    yield found;
  }
}

export function suggestionFor(match: Match): Required<Suggestion> {
  const { uri, path, lines } = match;
  const symbol = symbolOf(match);
  const label = nameOf(match);
  return {
    label,
    description: label === path ? '' : placeOf(match),
    icon: iconOf(match),
    insert: `@${symbol ?? path} `,
    onAccept: () => attach([{ uri, lines, symbol }]),
  };
}
