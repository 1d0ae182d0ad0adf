import * as z from 'zod';
import type { Edits } from '../../../core/edits/edits';
import type { Tool } from '../../../core/tool';

const schema = z.object({
  path: z.string(),
  cell: z.int().min(1),
  action: z.enum(['replace', 'insert', 'delete']),
  newText: z.string().optional(),
  oldText: z.string().optional().describe('Default: the whole cell'),
  replaceAll: z.boolean().optional(),
  cellType: z.enum(['code', 'markdown', 'raw']).optional(),
  expectedVersion: z.string().optional(),
});
export type CellEdit = z.infer<typeof schema>;

export function editNotebook(edits: Edits): Tool<CellEdit> {
  return {
    name: 'workspace/edit_notebook',
    specialty: 'notebooks',
    description: 'Change one cell of a Jupyter .ipynb file. An inserted cell gets the given number.',
    schema,
    needs: 'file',
    effect: 'write',
    prepare: async (input, context) => (await import('./cell-edits')).proposeCellEdit(edits, input, context),
  };
}
