import * as z from 'zod';
import type { Edits } from '../../core/edits/edits';
import type { Tool } from '../../core/tool';

const pathSchema = z.object({ path: z.string() });
const deleteSchema = pathSchema.extend({ expectedVersion: z.string().optional() });
const moveSchema = pathSchema.extend({ destination: z.string(), expectedVersion: z.string().optional() });

const load = () => import('./path-changes');

export function deleteFile(edits: Edits): Tool<z.infer<typeof deleteSchema>> {
  return {
    name: 'workspace/delete_file',
    description: 'Delete a file.',
    schema: deleteSchema,
    needs: 'file',
    effect: 'write',
    prepare: async (input, context) => (await load()).proposeDeletion(edits, input, context),
  };
}

export function moveFile(edits: Edits): Tool<z.infer<typeof moveSchema>> {
  return {
    name: 'workspace/move_file',
    description: 'Move or rename a file.',
    schema: moveSchema,
    effect: 'write',
    prepare: async (input, context) => (await load()).proposeMove(edits, input, context),
  };
}

export function createDirectory(edits: Edits): Tool<z.infer<typeof pathSchema>> {
  return {
    name: 'workspace/create_directory',
    description: 'Create an empty folder.',
    schema: pathSchema,
    effect: 'write',
    prepare: async ({ path }, context) => (await load()).proposeFolder(edits, path, context),
  };
}
