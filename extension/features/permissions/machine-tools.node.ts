import * as z from 'zod';
import type { Tool } from '../../core/tool';
import type { Workspace } from '../../core/workspace/workspace';

const listing = z.object({ path: z.string().describe('Absolute') });
const reading = listing.extend({ startLine: z.int().min(1).optional() });

export function machineTools(workspace: Workspace): Tool[] {
  const readFile: Tool<z.infer<typeof reading>> = {
    name: 'machine/read_file',
    description:
      'Read a text file of up to 256 KiB outside the workspace, one page at a time. The user approves each call.',
    schema: reading,
    needs: 'machine',
    effect: 'read',
    prepare: async (input, context) => (await import('./machine-reads.node')).prepareRead(workspace, input, context),
  };
  const listDirectory: Tool<z.infer<typeof listing>> = {
    name: 'machine/list_directory',
    description: 'List a folder outside the workspace. The user approves each call.',
    schema: listing,
    needs: 'machine',
    effect: 'read',
    prepare: async (input, context) => (await import('./machine-reads.node')).prepareList(workspace, input, context),
  };
  return [readFile, listDirectory];
}
