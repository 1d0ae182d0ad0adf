import * as z from 'zod';
import { counted } from '../../../shared/amounts';
import { estimateTokens } from '../../../shared/tokens';
import type { Tool } from '../../core/tool';
import { roomForLines } from '../../core/workspace/lines';
import type { Workspace } from '../../core/workspace/workspace';
import { Coverage } from './coverage';
import { resolveScope, scopeSchema } from './scope';

const MAX_ENTRIES = 500;
const MAX_CHARACTERS = 40_000;

const schema = scopeSchema.extend({ depth: z.int().min(0).optional().describe('Default: all levels') });

export function listFiles(workspace: Workspace): Tool<z.infer<typeof schema>> {
  return {
    name: 'workspace/list_files',
    description: 'List files and folders, or find files by name with a glob.',
    schema,
    effect: 'read',
    async prepare(input, context) {
      const scope = await resolveScope(workspace, input, context);
      // Some models count from 0, and some send it for "not given", which must not hide what a glob would find.
      const levels = input.depth === 0 ? (input.glob ? undefined : 1) : input.depth;
      return {
        title: `List ${scope.label}`,
        async run({ signal, maxResultTokens }) {
          const coverage = new Coverage();
          const lines: string[] = [];
          let size = 0;
          let room = roomForLines(maxResultTokens, scope.label);
          for await (const { path, kind, isLink, depth } of scope.entries(coverage, signal, levels)) {
            const line = path + (isLink ? ' (link)' : kind === 'folder' ? '/' : '');
            size += line.length + 1;
            room -= estimateTokens(`${line}\n`);
            if (lines.length === MAX_ENTRIES || size > MAX_CHARACTERS || room < 0) {
              coverage.truncate(`after ${lines.length} entries, at depth ${depth}`);
              break;
            }
            lines.push(line);
          }
          return {
            content: [lines.toSorted().join('\n') || 'No files.', ...coverage.notes()].join('\n'),
            summary: counted(lines.length, 'entry', 'entries') + (coverage.isTruncated ? ', truncated' : ''),
          };
        },
      };
    },
  };
}
