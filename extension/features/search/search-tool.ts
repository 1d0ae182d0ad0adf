import * as z from 'zod';
import { estimateTokens } from '../../../shared/tokens';
import { sleep } from '../../core/abort';
import { head, oneLine } from '../../core/text';
import type { Tool } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import { prefixOf } from '../../core/workspace/walk';
import { find, type Match } from './find';
import type { WorkspaceIndex } from './workspace-index';

const MAX_FILES = 8;
const MAX_LINE_CHARACTERS = 160;
const BUILD_WAIT_MS = 20_000;
const NOTE_TOKENS = 200;

const schema = z.object({ query: z.string().min(1).max(1000), path: z.string().optional() });

export function searchTool(index: WorkspaceIndex): Tool<z.infer<typeof schema>> {
  const { workspace } = index.host;
  return {
    name: 'workspace/search_code',
    description: 'Find the passages that best fit some words or identifiers, when the exact text is unknown.',
    schema,
    effect: 'read',
    async prepare({ query, path }, context) {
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
          const within = start && snapshot?.locate(start.uri);
          const isWanted = within && ((found: string) => found === within.path || found.startsWith(prefixOf(within)));
          const matches = snapshot
            ? await find(workspace, snapshot, { query, limit: MAX_FILES, isWanted, signal })
            : [];
          const shown = matches.map(show);
          while (shown.length > 1 && estimateTokens(shown.join('\n\n')) + NOTE_TOKENS > maxResultTokens) shown.pop();
          const notes = [
            `Best of ${status.files} indexed files, not every match.`,
            status.gaps.length > 0 && `The index is partial. ${status.gaps.join(' ')}`,
            status.skipped.length > 0 && `Not indexed: ${status.skipped.join(', ')}.`,
          ];
          return {
            content: `${shown.join('\n\n') || 'No matches.'}\n[${notes.filter(Boolean).join(' ')}]`,
            summary: `${shown.length} ${shown.length === 1 ? 'file' : 'files'}${status.gaps.length > 0 ? ', partial index' : ''}`,
          };
        },
      };
    },
  };
}

function show({ path, score, passages }: Match): string {
  const cut = (line: string) => (line.length > MAX_LINE_CHARACTERS ? `${head(line, MAX_LINE_CHARACTERS)}…` : line);
  const texts = passages
    .toSorted((a, b) => a.startLine - b.startLine)
    .map(({ startLine, lines }) => lines.map((line, offset) => `${startLine + offset}|${cut(line)}`).join('\n'));
  return `${path} (score ${score.toFixed(1)})\n${texts.join('\n…\n')}`;
}
