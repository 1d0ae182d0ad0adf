import * as z from 'zod';
import { counted } from '../../../shared/amounts';
import type { Tool } from '../../core/tool';
import { pageOfLines, roomForLines, splitLines } from '../../core/workspace/lines';
import type { Workspace } from '../../core/workspace/workspace';
import { spelledOut } from './near-name';
import { readCells, showCells } from './notebook/cells';
import { isNotebook } from './notebook/is-notebook';
import { openForReading } from './open-for-reading';

const DEFAULT_LINES = 1000;
const MAX_PAGE_CHARACTERS = 40_000;

const schema = z.object({
  path: z.string(),
  startLine: z.int().min(1).optional(),
  maxLines: z.int().min(1).optional(),
});

export function readFile(workspace: Workspace): Tool<z.infer<typeof schema>> {
  return {
    name: 'workspace/read_file',
    description: 'Read a text file, one page at a time. Each line starts with "N|", which is not part of the file.',
    schema,
    needs: 'file',
    effect: 'read',
    async prepare({ path, startLine = 1, maxLines = DEFAULT_LINES }, context) {
      const { file, isNear, read } = await openForReading(workspace, path, context);
      return {
        title: `Read ${file.path}`,
        async run() {
          const found = await read();
          const cells = isNotebook(file) ? readCells(found.text) : undefined;
          const lines = splitLines(cells ? showCells(cells, 'numbered') : found.text);
          // Without a separator, since the model sends it back as a line's number.
          const total = `${lines.length} ${lines.length === 1 ? 'line' : 'lines'}`;
          if (startLine > Math.max(lines.length, 1)) throw new Error(`${file.path} has only ${total}.`);
          const room = roomForLines(context.maxResultTokens, file.path);
          const { text, end } = pageOfLines(lines, startLine, startLine + maxLines - 1, MAX_PAGE_CHARACTERS, room);
          const summary =
            startLine === 1 && end === lines.length ? total : `lines ${startLine}-${end} of ${lines.length}`;
          const heading = `${file.path} (${summary}, version ${found.version}${found.isUnsaved ? ', unsaved' : ''})`;
          const more = end < lines.length && `[Truncated. Continue with startLine ${end + 1}.]`;
          const name = isNear && `[Its exact path is ${spelledOut(file.path)}.]`;
          const notebook =
            cells && `[A notebook of ${counted(cells.length, 'cell')}. Change it with workspace_edit_notebook.]`;
          const stale =
            isNotebook(file) &&
            !found.isUnsaved &&
            workspace.hasUnsavedChanges(file.uri) &&
            '[Its editor has unsaved changes, which are not shown.]';
          const content = [heading, name, notebook, stale, text, more].filter(Boolean).join('\n');
          return { content, summary, versions: { [file.uri]: found.version } };
        },
      };
    },
  };
}
