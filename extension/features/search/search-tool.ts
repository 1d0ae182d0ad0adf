import * as z from 'zod';
import { counted } from '../../../shared/amounts';
import { estimateTokens } from '../../../shared/tokens';
import { sleep } from '../../core/abort';
import { termsOf } from '../../core/search/terms';
import { clipped, oneLine } from '../../core/text';
import type { Tool } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import { find, type Match } from './find';
import type { WorkspaceIndex } from './workspace-index';

const MAX_FILES = 8;
const MAX_LINE_CHARACTERS = 160;
const BUILD_WAIT_MS = 20_000;
const CUT = 'Cut to fit.';

const schema = z.object({ query: z.string().min(1).max(1000), path: z.string().optional() });

export function searchTool(index: WorkspaceIndex): Tool<z.infer<typeof schema>> {
  const { workspace } = index.host;
  return {
    name: 'workspace/search_code',
    description: 'Find the passages that best fit some words or identifiers, when the exact text is unknown.',
    schema,
    effect: 'read',
    async prepare({ query, path }, context) {
      if (termsOf(query).length === 0) throw new Error('The query holds no word. Use workspace_search_text.');
      const start = path && !/^\.?\/?$/.test(path) ? await reachPath(workspace, context, path, 'look') : undefined;
      if (start && !(await workspace.stat(start.uri))) throw new Error(`${start.path} does not exist.`);
      return {
        title: `Look up “${oneLine(query, 60)}”${start ? ` in ${start.path}` : ''}`,
        async run({ signal, maxResultTokens = Infinity }) {
          if (index.status.problem) void index.rebuild();
          else index.start();
          const waited = new AbortController();
          await Promise.race([index.settle(), sleep(BUILD_WAIT_MS, AbortSignal.any([signal, waited.signal]))]);
          waited.abort();
          const { snapshot, status } = index;
          if (status.problem) throw new Error(`There is no index. ${status.problem} Use workspace_search_text.`);
          const within = start && (snapshot?.indexedWithin(start.uri) ?? new Set<string>());
          if (start && within?.size === 0 && status.gaps.length === 0) {
            throw new Error(`Nothing in ${start.path} is indexed. Use workspace_search_text, or read it by name.`);
          }
          const isWanted = within && ((found: string) => within.has(found));
          const matches = snapshot
            ? await find(workspace, snapshot, { query, limit: MAX_FILES, isWanted, signal })
            : [];
          const notes = [
            `Best of ${within?.size ?? status.files} indexed files${start ? ` in ${start.path}` : ''}, not every match.`,
            status.gaps.length > 0 && `The index is partial. ${status.gaps.join(' ')}`,
            status.skipped.length > 0 && `Not indexed: ${status.skipped.join(', ')}.`,
          ].filter(Boolean);
          const { shown, isCut } = fit(
            matches.map(show),
            maxResultTokens - estimateTokens(`\n[${notes.join(' ')} ${CUT}]`),
          );
          if (isCut) notes.push(CUT);
          return {
            content: `${shown.join('\n\n') || 'No matches.'}\n[${notes.join(' ')}]`,
            summary: `${counted(shown.length, 'file')}${status.gaps.length > 0 ? ', partial index' : ''}`,
          };
        },
      };
    },
  };
}

function show({ path, score, passages }: Match): string {
  const cut = (line: string) => clipped(line, MAX_LINE_CHARACTERS);
  const texts = passages
    .toSorted((a, b) => a.startLine - b.startLine)
    .map(({ startLine, lines }) => lines.map((line, offset) => `${startLine + offset}|${cut(line)}`).join('\n'));
  return `${path} (score ${score.toFixed(1)})\n${texts.join('\n…\n')}`;
}

/** Whole files give way first, and then the lines of the best one. */
function fit(texts: string[], maxTokens: number): { shown: string[]; isCut: boolean } {
  const shown = [...texts];
  const isOver = () => estimateTokens(shown.join('\n\n')) > maxTokens;
  const isCut = shown.length > 0 && isOver();
  while (shown.length > 1 && isOver()) shown.pop();
  while (shown[0]?.includes('\n') && isOver()) shown[0] = shown[0].slice(0, shown[0].lastIndexOf('\n'));
  return { shown, isCut };
}
