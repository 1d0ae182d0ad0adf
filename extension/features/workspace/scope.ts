import * as z from 'zod';
import { oneLine } from '../../core/text';
import type { ToolContext } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import { pathIn } from '../../core/workspace/paths';
import { confirmPath } from '../../core/workspace/resolve-path';
import { walk, type WalkedEntry } from '../../core/workspace/walk';
import type { Workspace } from '../../core/workspace/workspace';
import type { Coverage } from './coverage';
import { globPattern } from './patterns';

const TIME_LIMIT_SECONDS = 20;

export const scopeSchema = z.object({
  path: z.string().optional().describe('Folder. Default: the whole workspace'),
  glob: z.string().optional().describe('Such as *.ts'),
});

/** The part of the workspace that a listing or a search covers. */
export interface Scope {
  label: string;
  entries(coverage: Coverage, signal: AbortSignal, maxDepth?: number): AsyncGenerator<WalkedEntry>;
}

export async function resolveScope(
  workspace: Workspace,
  { path, glob }: z.infer<typeof scopeSchema>,
  context: ToolContext,
): Promise<Scope> {
  const start = path && !/^\.?\/?$/.test(path) ? await reachPath(workspace, context, path, 'look') : undefined;
  const matches = glob ? await globPattern(glob.replaceAll('\\', '/').replace(/^\.?\//, '')) : undefined;
  const spellings = ({ path: full, segments, depth }: WalkedEntry) => [
    full,
    segments.join('/'),
    segments.slice(-depth).join('/'),
  ];
  return {
    label: [glob && oneLine(glob, 60), start?.path].filter(Boolean).join(' in ') || 'the workspace',
    async *entries(coverage, signal, maxDepth) {
      if (start) await confirmPath(workspace, start);
      const starts = start ? [start] : workspace.folders().map((folder) => pathIn(workspace, folder, []));
      const deadline = performance.now() + TIME_LIMIT_SECONDS * 1000;
      const onSkip = coverage.skip.bind(coverage);
      for await (const entry of walk(workspace, starts, { signal, maxDepth, onSkip })) {
        if (performance.now() > deadline) return coverage.truncate(`after ${TIME_LIMIT_SECONDS} seconds`);
        if (!matches || spellings(entry).some(matches)) yield entry;
      }
    },
  };
}
