import * as z from 'zod';
import { counted } from '../../../shared/amounts';
import { estimateTokens } from '../../../shared/tokens';
import { oneLine } from '../../core/text';
import type { Tool } from '../../core/tool';
import { roomForLines } from '../../core/workspace/lines';
import type { Workspace } from '../../core/workspace/workspace';
import { Coverage } from './coverage';
import { filesToSearch } from './files-to-search';
import { matchingLines } from './matching-lines';
import { literalPattern, regexPattern } from './patterns';
import { resolveScope, scopeSchema } from './scope';
import type { Sieve } from './sieve';

const MAX_MATCHES = 100;
const MAX_CHARACTERS = 40_000;

const schema = z.object({
  query: z.string().min(1).max(1000),
  regex: z.boolean().optional(),
  caseSensitive: z.boolean().optional(),
  ...scopeSchema.shape,
});

export function searchText(workspace: Workspace, sieve?: Sieve): Tool<z.infer<typeof schema>> {
  return {
    name: 'workspace/search_text',
    description: 'Find the lines that contain query: plain text, or an RE2 expression when regex is true.',
    schema,
    effect: 'read',
    async prepare(input, context) {
      const { query, regex, caseSensitive = false } = input;
      if (/[\r\n]/.test(query)) throw new Error('The search goes line by line. Give a query of one line.');
      const pattern = regex ? await regexPattern(query, caseSensitive) : literalPattern(query, caseSensitive);
      const scope = await resolveScope(workspace, input, context);
      return {
        title: `Search ${scope.label} for “${oneLine(query, 60)}”`,
        async run({ signal, maxResultTokens = Infinity }) {
          const coverage = new Coverage();
          const lines: string[] = [];
          let size = 0;
          let tokens = 0;
          let isCut = false;
          const files = filesToSearch(workspace, scope, { sieve, needles: pattern.needles }, signal);
          for await (const line of matchingLines(workspace, files, pattern, coverage, signal)) {
            size += line.length + 1;
            if (lines.length === MAX_MATCHES || size > MAX_CHARACTERS || tokens > maxResultTokens) {
              isCut = true;
              break;
            }
            lines.push(line);
            tokens += estimateTokens(`${line}\n`);
          }
          // The notes on what was skipped are known only now.
          const room = roomForLines(maxResultTokens, coverage.notes().join('\n'));
          for (; tokens > room && lines.length > 1; isCut = true) tokens -= estimateTokens(`${lines.pop()}\n`);
          if (isCut) coverage.truncate(`after ${counted(lines.length, 'match', 'matches')}`);
          const looksLikeRegex = !regex && /\||\.[*+]|\\[bdsw.(]/.test(query);
          const nothing = `No matches.${looksLikeRegex ? ' The query was taken as plain text, as regex is not set.' : ''}`;
          return {
            content: [lines.join('\n') || nothing, ...coverage.notes()].join('\n'),
            summary: counted(lines.length, 'match', 'matches') + (coverage.isTruncated ? ', truncated' : ''),
          };
        },
      };
    },
  };
}
