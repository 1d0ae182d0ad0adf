import * as z from 'zod';
import { oneLine } from '../../core/text';
import type { ToolContext } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import { pathIn, type WorkspacePath } from '../../core/workspace/paths';
import { confirmPath } from '../../core/workspace/resolve-path';
import { placeOf, walkFolders, type Listing, type WalkedEntry } from '../../core/workspace/walk';
import type { Workspace } from '../../core/workspace/workspace';
import type { Coverage } from './coverage';
import { globPattern } from './patterns';

export const TIME_LIMIT_SECONDS: number = 20;

export const scopeSchema = z.object({
  path: z.string().optional().describe('Folder. Default: the whole workspace'),
  glob: z.string().optional().describe('Such as *.ts'),
});

/** The part of the workspace that a listing or a search covers. */
export interface Scope {
  label: string;
  starts(): WorkspacePath[];
  listings(
    coverage: Pick<Coverage, 'skip' | 'truncate'>,
    signal: AbortSignal,
    maxDepth?: number,
  ): AsyncGenerator<Listing>;
  entries(coverage: Coverage, signal: AbortSignal, maxDepth?: number): AsyncGenerator<WalkedEntry>;
}

export async function resolveScope(
  workspace: Workspace,
  { path, glob }: z.infer<typeof scopeSchema>,
  context: ToolContext,
): Promise<Scope> {
  const start = path && !/^\.?\/?$/.test(path) ? await reachPath(workspace, context, path, 'look') : undefined;
  const matches = glob ? await globPattern(glob.replaceAll('\\', '/').replace(/^\.?\//, '')) : undefined;
  const spellings = ({ prefix, place, depth }: Listing) => {
    const folders = [place.segments, place.segments.slice(place.segments.length - depth + 1)];
    return [...new Set([prefix, ...folders.map((names) => [...names, ''].join('/'))])];
  };
  const scope: Scope = {
    label: [glob && oneLine(glob, 60), start?.path].filter(Boolean).join(' in ') || 'the workspace',
    starts: () => (start ? [start] : workspace.folders().map((folder) => pathIn(workspace, folder, []))),
    async *listings(coverage, signal, maxDepth) {
      if (start) await confirmPath(workspace, start);
      const deadline = performance.now() + TIME_LIMIT_SECONDS * 1000;
      const onSkip = coverage.skip.bind(coverage);
      for await (const listing of walkFolders(workspace, scope.starts(), { signal, maxDepth, onSkip })) {
        if (performance.now() > deadline) return coverage.truncate(`after ${TIME_LIMIT_SECONDS} seconds`);
        // A glob without a slash goes by the name alone.
        const prefixes = /[/\\]|\*\*|:/.test(glob ?? '') ? spellings(listing) : [''];
        const isWanted = ({ name }: { name: string }) => !matches || prefixes.some((prefix) => matches(prefix + name));
        yield { ...listing, entries: listing.entries.filter(isWanted) };
      }
    },
    async *entries(coverage, signal, maxDepth) {
      for await (const listing of scope.listings(coverage, signal, maxDepth)) {
        for (const entry of listing.entries) yield placeOf(workspace, listing, entry);
      }
    },
  };
  return scope;
}
